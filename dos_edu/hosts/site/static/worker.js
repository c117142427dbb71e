// Runs one page on bare Pyodide. The first message says what it needs. All others are Python's.

const python = new URL("python/", import.meta.url).href;
const tell = (line, message) => postMessage(JSON.stringify([line, message]));
const STARTING = 0.15; // The share of the bar that is left when every file has come.

// Asks for all files at once, and counts their bytes. Pyodide's own requests get these replies.
function fetchAhead(sizes) {
  const total = Object.values(sizes).reduce((a, b) => a + b);
  const ask = fetch;
  let arrived = 0;
  async function count(reply) {
    const reader = reply.body.getReader();
    for (let piece; !(piece = await reader.read()).done; ) {
      tell("progress", ((1 - STARTING) * (arrived += piece.value.length)) / total);
    }
  }
  const replies = new Map();
  const arrivals = Object.keys(sizes).map(async (file) => {
    replies.set(python + file, ask(python + file));
    const reply = await replies.get(python + file);
    if (!reply.ok) throw new Error(`${reply.url} came as ${reply.status}.`);
    await count(reply.clone());
  });
  self.fetch = (address, options) => {
    const reply = replies.get(String(address));
    replies.delete(String(address));
    return reply ?? ask(address, options);
  };
  return Promise.all(arrivals);
}

async function startPython({ packages, libraries, onDemand, path, title, seconds }) {
  const { loadPyodide } = await import(`${python}runtime.js`);
  const pyodide = await loadPyodide({ stdLibURL: `${python}library/start.zip` });
  const bytesOf = async (file) => new Uint8Array(await (await fetch(python + file)).arrayBuffer());
  for (const file of packages) pyodide.unpackArchive(await bytesOf(file), "wheel");
  const leftOut = await (await fetch(`${python}library/left-out.json`)).text();
  const inside = (name) => pyodide.pyimport(`dos_edu.hosts.site.inside.${name}`);
  const folder = inside("on_demand").fetch_on_import(python, pyodide.toPy(onDemand), leftOut, () => tell("fetching"));
  const host = inside("host").WorkerHost((text) => postMessage(text), path, title, seconds);
  for (const name of libraries) pyodide.FS.writeFile(`${folder}/${name}`, await bytesOf(`library/${name}`));
  tell("progress", 1 - STARTING / 2);
  return host;
}

const fail = (error) => tell("failure", String(error));

onmessage = ({ data: config }) => {
  const started = Promise.all([fetchAhead(config.sizes), startPython(config)]);
  started.catch(fail);
  onmessage = ({ data }) => started.then(([, host]) => host.receive(data)).catch(fail);
};
