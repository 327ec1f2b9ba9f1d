// A failed call, whichever transport it went by. The npm package shares this file.

const text = (bytes) => new TextDecoder().decode(bytes);

/** Each occurrence of a field, in a protobuf message that holds only strings and messages. */
function fields(message = new Uint8Array(), number = 1) {
  const found = [];
  let at = 0;
  const varint = () => (message[at] & 128 ? (message[at++] & 127) + 128 * varint() : message[at++]);
  while (at < message.length) {
    const [tag, length] = [varint(), varint()];
    if (tag >> 3 === number) found.push(message.subarray(at, at + length));
    at += length;
  }
  return found;
}

const field = (message, number) => fields(message, number)[0];

function detail(details, name) {
  const value = details.find(({ type }) => type === `google.rpc.${name}`)?.value ?? "";
  return Uint8Array.from(atob(value), (character) => character.charCodeAt(0));
}

export class EngineError extends Error {
  name = "EngineError";

  /** Takes an error in Connect's JSON, and unpacks its details. */
  constructor({ code = "unknown", message, details = [] }, options) {
    super(message || code, options);
    const info = detail(details, "ErrorInfo");
    const metadata = fields(info, 3).map((pair) => [text(field(pair, 1)), text(field(pair, 2))]);
    const faults = fields(detail(details, "BadRequest"), 1).map((violation) => ({
      field: text(field(violation, 1)),
      message: text(field(violation, 2)),
      words: text(field(field(violation, 4), 2)),
    }));
    const { rule } = Object.fromEntries(metadata);
    Object.assign(this, { code, details, reason: text(field(info, 1)), rule, faults });
  }
}
