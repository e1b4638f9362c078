// A link holds a program after its #, which a browser sends to no server.
import { isFileName } from "./desks.js";

const MARK = "#program=";
const MOST_BYTES = 2 ** 20; // unpacked
const MOST_FILES = 50;

export function base64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export async function linkTo(files, choices) {
  const packed = new Blob([JSON.stringify({ files, choices })]).stream().pipeThrough(new CompressionStream("deflate"));
  const text = base64(new Uint8Array(await new Response(packed).arrayBuffer()));
  return location.href.split("#")[0] + MARK + text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

// What the page's address holds, or null. Throws if that is not what linkTo makes.
export async function readLink() {
  if (!location.hash.startsWith(MARK)) return null;
  const text = atob(location.hash.slice(MARK.length).replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(text, (character) => character.charCodeAt(0));
  const { files, choices: { algorithm, problem, options, file } } = await unpacked(bytes);
  const names = Object.keys(files), choices = { algorithm, problem, options, file };
  const areTexts = [...Object.values(files), ...Object.values(choices)].every((each) => typeof each === "string");
  if (!areTexts || !names.length || names.length > MOST_FILES || !names.every(isFileName)) throw new Error("not a program");
  // The stream ends in a checksum of the program, which tells this link's edits from another's.
  return { key: `${bytes.length} ${base64(bytes.slice(-4))}`, files, choices };
}

function unpacked(bytes) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, stream) {
      if ((size += chunk.length) > MOST_BYTES) throw new Error("too large");
      stream.enqueue(chunk);
    },
  });
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).json();
}
