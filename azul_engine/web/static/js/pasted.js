// Telling what a pasted text is meant as. Reading it is the server's work.

// From the format's name to the counts of bag and lid. A chat may wrap it, or escape each "_".
const POSITION_TEXT = /azul\d\\?_[\w\s.\\-]{0,1000}?(?:\\?_\d+(?:\.\d+){4}){2}/gi;
const DEAL = /^\P{L}*(?:[byrkw]\P{L}*){16,40}$/iu;

export function isDocument(text) {
  return /[{]|#p=|azul\d/i.test(text);
}

export function isDeal(text) {
  return DEAL.test(text);
}

/** The different positions in a message, as links or as text, without the words around them. */
export function positionsIn(text) {
  const [message] = text.split("{", 1); // a record may quote a link
  return [...new Set(message.match(POSITION_TEXT))];
}
