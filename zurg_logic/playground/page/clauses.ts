// The colours and the indents of a clause file. It is read in Python.

import { StreamLanguage, type StringStream } from "@codemirror/language";

/** The first that matches is taken. */
const TOKENS: [RegExp, string][] = [
  [/^#.*/, "comment"],
  [/^("(\\.|[^"\\])*"?|'(\\.|[^'\\])*'?)/, "string"],
  [/^\d[\d_]*(\.\d+)?/, "number"],
  [/^(if|and|or|not|in|True|False|None)(?![\p{L}\p{N}_])/u, "keyword"],
  [/^@\w+/, "meta"],
  [/^\p{Lu}[\p{L}\p{N}_]*(?=\()/u, "className"],
  [/^\p{Lu}[\p{L}\p{N}_]*/u, "string"], // Ann is the text 'Ann'
];
const NAME = /^[\p{L}_][\p{L}\p{N}_]*/u;

function token(stream: StringStream): string | null {
  const isHead = stream.sol();
  const found = TOKENS.find(([pattern]) => stream.match(pattern));
  if (found) return found[1];
  if (stream.match(NAME)) return isHead ? "variableName.definition" : "variableName";
  stream.next();
  return null;
}

export const clauses = StreamLanguage.define({
  startState: () => ({ goesOn: false }),
  token(stream, state) {
    const kind = token(stream);
    const text = stream.current().trim();
    if (text && kind !== "comment") state.goesOn = /^([,([]|if|and|or)$/.test(text);
    return kind;
  },
  indent: ({ goesOn }, _, { unit }) => (goesOn ? unit : 0),
  languageData: { commentTokens: { line: "#" } },
});
