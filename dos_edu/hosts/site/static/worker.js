// Runs one page on bare Pyodide. The first message says what it needs.
// A later one is a text for Python, or a library that the page has fetched.

import { piecesOf } from "./download.js";

const python = new URL("python/", import.meta.url).href;
const tell = (line, message) => postMessage(JSON.stringify([line, message]));

// Asks for all files at once, and counts their bytes. Pyodide's own requests get these replies.
async function fetchAhead(files) {
  const ask = fetch;
  const replies = new Map(files.map((file) => [python + file, ask(python + file)]));
  const arrivals = [...replies.values()].map(async (reply) => piecesOf((await reply).clone(), (size) => tell("bytes", size)));
  self.fetch = (address, options) => {
    const reply = replies.get(String(address));
    replies.delete(String(address));
    return reply ?? ask(address, options);
  };
  await Promise.all(arrivals);
  tell("arrived");
}

async function startPython({ packages, onDemand, path, title, seconds }) {
  const { loadPyodide } = await import(`${python}runtime.js`);
  const pyodide = await loadPyodide({ stdLibURL: `${python}library/start.zip` });
  pyodide.pyimport("gc").set_threshold(100_000); // Imports make many objects, and little garbage.
  const content = async (file) => (await fetch(python + file)).arrayBuffer();
  for (const file of packages) pyodide.unpackArchive(await content(file), "wheel");
  pyodide.unpackArchive(await content("library/kit.zip"), "zip", { extractDir: "/tmp" });
  pyodide.unpackArchive(pyodide.FS.readFile("/tmp/kit"), "wheel");
  const leftOut = await (await fetch(`${python}library/left-out.json`)).text();
  const inside = (name) => pyodide.pyimport(`dos_edu.hosts.site.inside.${name}`);
  const library = inside("on_demand").fetch_on_import(python, pyodide.toPy(onDemand), leftOut, () => tell("fetching"));
  const host = inside("host").WorkerHost((text) => postMessage(text), path, title, seconds);
  return (data) => (typeof data === "string" ? host.receive(data) : library.add(pyodide.toPy(data)));
}

const fail = (error) => tell("failure", String(error));

onmessage = ({ data: config }) => {
  const started = Promise.all([fetchAhead(config.files), startPython(config)]);
  started.catch(fail);
  onmessage = ({ data }) => started.then(([, receive]) => receive(data)).catch(fail);
};
