// CodeMirror, set up for Python and for clauses. Its colours are in editor.css.

import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import * as commands from "@codemirror/commands";
import { python, pythonLanguage } from "@codemirror/lang-python";
import * as language from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  type KeyBinding,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Program } from "./catalogue";
import { clauses } from "./clauses";
import { isClauses } from "./files";

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;
  /** Until the user clicks or types here, they may only be tabbing through the page. */
  private tabIndents = false;

  constructor(parent: HTMLElement, onChange: (text: string) => void, onRun: () => void) {
    const run = () => {
      onRun();
      return true;
    };
    const tab: KeyBinding = {
      key: "Tab",
      run: (view) => this.tabIndents && commands.indentMore(view),
      shift: (view) => this.tabIndents && commands.indentLess(view),
    };
    this.view = new EditorView({ parent });
    const { contentDOM } = this.view;
    contentDOM.addEventListener("mousedown", () => {
      this.tabIndents = true;
    });
    contentDOM.addEventListener("blur", () => {
      const hasLeftTheWindow = document.activeElement === contentDOM;
      if (!hasLeftTheWindow) this.tabIndents = false;
    });
    this.extensions = [
      [lintGutter(), lineNumbers(), highlightActiveLine(), EditorView.lineWrapping],
      [language.syntaxHighlighting(classHighlighter), language.bracketMatching()],
      [language.indentUnit.of("    "), language.indentOnInput(), closeBrackets()],
      [commands.history(), autocompletion({ activateOnTyping: false })],
      language.codeFolding({ placeholderText: "the lesson's text" }),
      keymap.of([{ key: "Mod-Enter", run }, tab]),
      keymap.of([...closeBracketsKeymap, ...commands.defaultKeymap, ...commands.historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "Program", "aria-describedby": "keys" }),
      EditorView.updateListener.of(({ docChanged, view }) => {
        if (!docChanged) return;
        if (view.hasFocus) this.tabIndents = true;
        onChange(this.text);
      }),
    ];
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** As an edit, so that it can be undone. */
  set text(insert: string) {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert } });
  }

  /** A lesson's text is shown beside the editor. It is only folded, so line numbers stay true. */
  open(doc: string, { file, lesson }: Program): void {
    const extensions = [isClauses(file) ? clauses : python(), this.extensions];
    this.view.setState(EditorState.create({ doc, extensions }));
    this.view.scrollDOM.scrollTop = 0;
    const text = lesson && insideOfDocstring(doc);
    if (text) this.view.dispatch({ effects: language.foldEffect.of(text) });
  }

  clearError(): void {
    this.view.dispatch(setDiagnostics(this.view.state, []));
  }

  markError(number: number, message: string): void {
    const { from, to } = this.code(number);
    this.view.dispatch(setDiagnostics(this.view.state, [{ from, to, message, severity: "error" }]));
  }

  reveal(number: number): void {
    const { from } = this.code(number);
    this.view.dispatch({ effects: EditorView.scrollIntoView(from, { yMargin: 60 }) });
  }

  goTo(number: number): void {
    this.view.dispatch({ selection: { anchor: this.code(number).from }, scrollIntoView: true });
    this.view.focus();
    this.tabIndents = true;
  }

  private code(number: number): { from: number; to: number } {
    const { doc } = this.view.state;
    const line = doc.line(Math.max(1, Math.min(number, doc.lines)));
    return { from: line.to - line.text.trimStart().length, to: line.to };
  }
}

/** Of the one that opens the file, if it has several lines. */
function insideOfDocstring(doc: string): { from: number; to: number } | undefined {
  const statement = pythonLanguage.parser.parse(doc).topNode.getChild("Statement");
  const first = statement?.firstChild;
  if (first?.name !== "String") return undefined;
  const opening = /^\w?("""|''')(?=.*\n[\s\S]*\1$)/.exec(doc.slice(first.from, first.to));
  return opening ? { from: first.from + opening[0].length, to: first.to - 3 } : undefined;
}
