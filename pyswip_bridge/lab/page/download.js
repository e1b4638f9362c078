// Fetches what a worker needs, once. After that the lab needs no network.
import { data, element } from "./dom.js";

async function fetched({ address }, onBytes) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      onBytes(chunk.length);
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

export async function download(onProgress) {
  const total = Object.values(data.downloads).reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  const parts = Object.fromEntries(await Promise.all(Object.entries(data.downloads).map(async ([name, file]) => {
    const bytes = await fetched(file, (count) => onProgress((done += count), total));
    return [name, name.endsWith(".wasm") ? await WebAssembly.compile(bytes) : bytes];
  })));
  // From now on, the page and its workers may not ask even this host for anything.
  const content = "default-src 'none'; script-src blob: 'wasm-unsafe-eval' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src data:";
  document.head.append(element("meta", { httpEquiv: "Content-Security-Policy", content }));
  return parts;
}
