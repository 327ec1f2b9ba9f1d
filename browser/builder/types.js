// node types.js PROTO: prints TypeScript's types for the JSON of the service's messages and calls.

import { readFileSync } from "node:fs";
import protobuf from "protobufjs";

// The schema cannot say that a response's other messages are always there.
const SOMETIMES_ABSENT = [
  "CheckPositionResponse.position",
  "GameRecord.start",
  "GameRecord.termination",
  "PlayerSummary.rating_evidence",
  "Step.move",
  "Step.statistics",
];

const options = { keepCase: true, alternateCommentMode: true };
const { root } = protobuf.parse(readFileSync(process.argv[2], "utf8"), options);
root.resolveAll();
const service = root.lookupService("EngineService");

const doc = ({ comment }, indent = "") =>
  comment ? `${indent}/** ${comment.replaceAll("\n", `\n${indent} * `)} */\n` : "";

/** A message is `Position` in a response, and `PositionInput` in a request, which may omit fields. */
const nameOf = ({ name }, isInput) => (isInput && !name.endsWith("Request") ? `${name}Input` : name);

function valueType({ type, resolvedType }, isInput) {
  if (resolvedType) return nameOf(resolvedType, isInput);
  if (type.endsWith("64")) return isInput ? "number | string" : "string"; // JSON quotes them
  return { bool: "boolean", string: "string", bytes: "string" }[type] ?? "number";
}

function member(field, isInput) {
  const value = valueType(field, isInput);
  const list = `${isInput ? "readonly " : ""}${value.includes("|") ? `(${value})` : value}[]`;
  const type = field.map ? `Record<string, ${value}>` : field.repeated ? list : value;
  const mayBeAbsent = field.partOf || SOMETIMES_ABSENT.includes(`${field.parent.name}.${field.name}`);
  const mark = isInput || mayBeAbsent ? "?" : "";
  return `${doc(field, "  ")}  ${field.name}${mark}: ${type};\n`;
}

function interfaces(roots, isInput) {
  const messages = new Set(roots);
  for (const { fieldsArray } of messages) {
    for (const { resolvedType } of fieldsArray) if (resolvedType) messages.add(resolvedType);
  }
  return [...messages].map((message) => {
    const members = message.fieldsArray.map((field) => member(field, isInput)).join("");
    return `${doc(message)}export interface ${nameOf(message, isInput)} {\n${members}}\n`;
  });
}

function signature(method) {
  const name = method.name[0].toLowerCase() + method.name.slice(1);
  const result = `${method.responseStream ? "AsyncGenerator" : "Promise"}<${method.responseType}>`;
  const parameters = `request?: ${method.requestType}, options?: { signal?: AbortSignal }`;
  return `${doc(method, "  ")}  ${name}(${parameters}): ${result};\n`;
}

const methods = service.methodsArray;
const requests = methods.map((method) => method.resolvedRequestType);
const responses = methods.map((method) => method.resolvedResponseType);
const parts = [
  "// Generated from engine.proto.\n",
  `export interface Calls {\n${methods.map(signature).join("")}}\n`,
  ...interfaces(requests, true),
  ...interfaces(responses, false),
];
process.stdout.write(parts.join("\n"));
