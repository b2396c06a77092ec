"""The course format, the checker, and the shipped courses (each a folder in `lessons/`).

Start with `model`, which has the data. A lesson then passes through these files:

1. `lesson_files` reads the teacher's file, and `answer_key` runs its solution to make an exam.
2. `handout` leaves out what students may not see, and `folders` writes their copy.
3. `examiner` marks one exercise. It puts each question to the student's file (`queries`), compares
   the answers (`differences`) and explains a wrong one (`failures`, `causes`).
4. `batches` marks many, each in a process of its own (`isolation`), and `reports` shows the marks.

The examiner starts no thread and no process, so it also runs in a browser.
"""
