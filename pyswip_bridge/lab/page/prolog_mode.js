// Colours Prolog in the editor. CodeMirror has no mode for it.

const TOKENS = [
  [/^%.*/, "comment"],
  [/^0'(\\.|''|.)|^\d+(\.\d+)?/, "number"],
  [/^'([^'\\]|\\.)*'?|^"([^"\\]|\\.)*"?/, "string"],
  [/^[\p{Lu}_][\p{L}\d_]*/u, "typeName"], // a variable
  [/^(:-|\?-|-->|->|\\\+|!|(is|not|mod)(?![\p{L}\d_]))/u, "keyword"],
];
const ATOM = /^\p{L}[\p{L}\d_]*/u;

export const prolog = {
  startState: () => ({ isInComment: false }),
  languageData: { commentTokens: { line: "%" } },
  token(stream, state) {
    if (state.isInComment || stream.match("/*")) {
      state.isInComment = !stream.match(/^.*?\*\//);
      if (state.isInComment) stream.skipToEnd();
      return "comment";
    }
    const isHead = stream.sol();
    for (const [pattern, style] of TOKENS) if (stream.match(pattern)) return style;
    if (stream.match(ATOM)) return isHead ? "def" : null;
    stream.next();
    return null;
  },
};
