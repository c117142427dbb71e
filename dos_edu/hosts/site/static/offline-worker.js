// The service worker. It keeps what this device has opened, and serves that without the network.
// The build puts PAGES above this text. All else on the same origin is left to the browser.
//
// A file is kept under the hash of its content, and each build's files.json gives the hash for each
// name. So two builds cannot mix, and a new build costs only the files that have changed.

const ROOT = new URL("./", location).href;
const ALWAYS = (app) => ["index.html", "not-here.html", `${app}/offline.js`, `${app}/keep-all.js`, `${app}/icon.svg`];
const PATIENCE_MS = 3000; // For a page, on a network that is there but does not answer.
const SIGN_IN = "sign-in"; // In an address, it leaves the page to the browser.
const AT_ONCE = 4;

const shelf = () => caches.open(`dos-edu ${ROOT}`);
const stored = async (key) => (await shelf()).match(ROOT + key);
const store = async (key, content, headers) => (await shelf()).put(ROOT + key, new Response(content, { headers }));
const storedKeys = async () => new Set((await (await shelf()).keys()).map(({ url }) => url.slice(ROOT.length)));
const nameOf = (address) => decodeURIComponent(address.split(/[?#]/)[0].slice(ROOT.length));
const addressOf = (name) => ROOT + name.split("/").map(encodeURIComponent).join("/");
const nothing = () => {};

// `app` is the build whose pages are served offline. `wantsAll` is set by the front page's button.
const state = async () => (await stored("state"))?.json() ?? {};
let isCutOff = false; // The host did not answer for the last page.
let isAskedForAll = false; // At once, while the state may wait for an earlier job.

// A build's files by name, each as `{ app, name, key, size }`.
const lists = new Map();
function filesOf(app) {
  if (!lists.has(app)) lists.set(app, readList(app).catch((error) => (lists.delete(app), Promise.reject(error))));
  return lists.get(app);
}

async function readList(app) {
  const path = `${app}/files.json`;
  const kept = await stored(path);
  const list = await (kept ?? (await fetch(ROOT + path, { cache: "no-cache" }))).json();
  if (!kept) await store(path, JSON.stringify(list));
  return new Map(Object.entries(list).map(([name, [key, size]]) => [name, { app, name, key, size }]));
}

// A host may send half a file, another build's page, or its front page in place of what it lacks.
async function isRight(file, content) {
  // Some hosts add to a page, so it need only name its build.
  if (!file.name.startsWith(`${file.app}/`)) return new TextDecoder().decode(content).includes(`${file.app}/offline.js`);
  const hash = new DataView(await crypto.subtle.digest("SHA-256", content)).getBigUint64(0);
  return file.key.startsWith(hash.toString(16).padStart(16, "0"));
}

async function keep(file, reply) {
  const content = await reply.arrayBuffer();
  if (!reply.ok || !(await isRight(file, content))) throw new Error(`${file.name} is not that of ${file.app}.`);
  await store(file.key, content, { "content-type": reply.headers.get("content-type") ?? "" });
}

async function keepAll(files) {
  const kept = await storedKeys();
  const queue = files.filter((file) => file && !kept.has(file.key));
  const errors = [];
  const work = async () => {
    for (let file; !errors.length && (file = queue.shift()); ) {
      await fetch(addressOf(file.name), { cache: "no-cache" })
        .then((reply) => keep(file, reply))
        .catch((error) => errors.push(error));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  if (errors.length) throw errors[0];
}

async function keepUsed(app, addresses) {
  const files = await filesOf(app);
  const names = addresses.filter((address) => address.startsWith(ROOT)).map(nameOf);
  await keepAll(names.map((name) => files.get(name) ?? files.get(`${name}.html`)));
}

// Serving

async function serveFile(event, app, name) {
  const file = (await filesOf(app).catch(nothing))?.get(name);
  const kept = file && (await stored(file.key).catch(nothing));
  if (kept) return kept;
  const reply = await fetch(event.request);
  if (file && event.request.method === "GET") event.waitUntil(keep(file, reply.clone()).catch(console.warn));
  return reply;
}

async function keptPage(name) {
  const { app } = await state();
  const file = app && (await filesOf(app)).get(name);
  return file && stored(file.key);
}

// The network goes first, so that a new build arrives as it does without a service worker.
async function servePage({ url }, name) {
  const fresh = fetch(url, { cache: "no-cache", redirect: "manual" }).catch(nothing);
  const kept = await keptPage(name).catch(nothing);
  const late = new Promise((resolve) => kept && setTimeout(resolve, PATIENCE_MS));
  const reply = await Promise.race([fresh, late]);
  isCutOff = !reply;
  // Not every browser asks for a host's password when the reply comes through a service worker.
  if (reply?.status === 401) {
    const address = new URL(url);
    address.searchParams.set(SIGN_IN, "");
    return Response.redirect(address);
  }
  if (reply && !(kept && reply.status >= 500)) return reply;
  if (kept) return kept;
  const apology = await keptPage("not-here.html"); // It stands in at any depth.
  if (!apology) return Response.error();
  return new Response((await apology.text()).replace("<head>", `<head><base href="${ROOT}">`), apology);
}

addEventListener("fetch", (event) => {
  const { url, method, mode } = event.request;
  if (!url.startsWith(ROOT) || !["GET", "HEAD"].includes(method)) return;
  const name = nameOf(url);
  const app = name.match(/^app-[0-9a-f]{10}(?=\/)/)?.[0];
  const page = [name || "index.html", `${name}.html`].find((each) => PAGES.includes(each)); // Some hosts drop ".html".
  if (app) event.respondWith(serveFile(event, app, name));
  else if (page && mode === "navigate" && !new URL(url).searchParams.has(SIGN_IN)) event.respondWith(servePage(event.request, page));
});

// Updating

// What a new build needs in order to do offline what the old one did.
async function successors(files, oldFiles) {
  const kept = await storedKeys();
  const plain = ({ name, app }) => name.replace(app, "app");
  const folder = (file) => plain(file).replace(/[^/]*$/, "");
  const old = new Map([...oldFiles.values()].map((file) => [plain(file), file]));
  const usedFolders = new Set([...old.values()].filter(({ key }) => kept.has(key)).map(folder));
  // A file with a new name may be needed by any of its neighbors.
  return [...files.values()].filter((file) =>
    old.has(plain(file)) ? kept.has(old.get(plain(file)).key) : usedFolders.has(folder(file)),
  );
}

// The old build stays whole and in use until the new one has all that it had.
async function moveTo(app) {
  const [files, before] = [await filesOf(app), await state()];
  const wantsAll = isAskedForAll || before.wantsAll;
  const remember = (app) => store("state", JSON.stringify({ app, wantsAll }));
  await remember(before.app);
  await keepAll(ALWAYS(app).map((name) => files.get(name)));
  if (before.app !== app) {
    if (before.app) await keepAll(wantsAll ? [...files.values()] : await successors(files, await filesOf(before.app)));
    await remember(app);
    // A tab of the old build may still be open. With its list, it can use the files that are the same.
    const needed = new Set(["state", `${app}/files.json`, `${before.app}/files.json`, ...[...files.values()].map(({ key }) => key)]);
    for (const key of await storedKeys()) if (!needed.has(key)) await (await shelf()).delete(ROOT + key);
    lists.clear();
  }
  if (wantsAll) await keepAll([...files.values()]);
}

let jobs = Promise.resolve();
let waiting = 0;
let failure; // The name of the error that ended the last job.

// The job counts as waiting at once, so that no page takes an earlier failure for its own.
function catchUp(app, preparation) {
  waiting += 1;
  jobs = Promise.all([jobs, preparation?.catch(console.warn)])
    .then(() => moveTo(app))
    .then(nothing, (error) => (console.warn(error), error.name))
    .then((name) => ((failure = name), (waiting -= 1)));
  return jobs;
}

// What pages ask for

const requests = {
  // A page has opened. It may have been loaded without this worker.
  opened: () => clients.claim(),

  // These came before this worker was in charge, or are the page itself.
  used: ({ app, addresses }) => catchUp(app, keepUsed(app, addresses)),

  all({ app }) {
    isAskedForAll = true;
    return catchUp(app);
  },

  async status({ app, taps }, page) {
    const [isBusy, error] = [waiting > 0, failure];
    const [files, kept, now] = await Promise.all([filesOf(app), storedKeys(), state()]);
    const sizes = new Map([...files.values()].map(({ key, size }) => [key, size]));
    const sum = (keys) => keys.reduce((bytes, key) => bytes + sizes.get(key), 0);
    const missing = sum([...sizes.keys()].filter((key) => !kept.has(key)));
    const isDone = !missing && now.app === app;
    const asked = error && !isBusy ? (error === "QuotaExceededError" ? "full" : "stopped") : "fetching";
    const step = isDone ? "done" : isAskedForAll || now.wantsAll ? asked : "offer";
    const unopened = isCutOff ? PAGES.filter((name) => !kept.has(files.get(name)?.key)).map(addressOf) : [];
    page.postMessage({ taps, step, missing, unopened, total: sum([...sizes.keys()]) });
    if (step === "fetching" && !waiting && !failure) await catchUp(app); // A browser may end a worker at any time.
  },
};

addEventListener("message", (event) => event.waitUntil(requests[event.data?.ask]?.(event.data, event.source)));
addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
