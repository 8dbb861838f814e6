// The connection to the server. It notices when it has died, and connects again.

const SILENCE_MS = 15000; // the server pings sooner than this
const ANSWER_MS = 2000;
const PONG_MS = 4000;
const CONNECTING_MS = 10000;
const LONGEST_PAUSE_MS = 10000;

const tab = crypto.getRandomValues(new Uint32Array(2)).join("");
const scripts = new URL(".", import.meta.url).pathname.slice(0, -1); // an upgrade renames their folder
const isPhone = matchMedia("(pointer: coarse)").matches;
let socket = null;
let listener;
let timer;
let failures = 0;
let isAwaitingReply = false;
let isResuming = false; // only a page that the player has just loaded may take the seat
let hasEnded = false;

/** `handlers` has `address()`, `onUpdate`, `onOffline` and `onEnded`. */
export function connect(handlers) {
  listener = handlers;
  isResuming = document.hidden && !isPhone;
  open();
}

/** Returns whether it was sent. Nothing is kept to be sent later, when it may mean something else. */
export function transmit(message) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  if (message.view && !isAwaitingReply) {
    isAwaitingReply = true;
    after(ANSWER_MS, ping);
  }
  return true;
}

function open() {
  if (socket || hasEnded || (isPhone && document.hidden)) return;
  const query = new URLSearchParams({ address: listener.address(), tab, scripts, ...(isResuming && { resume: 1 }) });
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket?${query}`);
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onopen = () => (isResuming = true);
  socket.onclose = () => retry();
  after(CONNECTING_MS, retry);
}

function receive(message) {
  isAwaitingReply = false;
  after(SILENCE_MS, ping);
  if (message.ping) transmit({});
  if (message.view) {
    listener.onUpdate(message);
    failures = 0;
  }
  if (message.cause === "stopping") retry(message.ended);
  else if (message.cause === "lost") retry();
  else if (message.ended) end(message);
}

function ping() {
  if (transmit({ ping: true })) after(PONG_MS, retry);
  isAwaitingReply = true;
}

function retry(reason) {
  drop();
  listener.onOffline(reason);
  if (failures % 3 === 1) askWhy();
  // By chance, so that a crowd does not come back all at once.
  after(Math.min(250 * 2 ** failures++, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2), open);
}

/** A script is not told why a socket was refused. After a logout or an upgrade, the page is another. */
async function askWhy() {
  const response = await fetch(location.href, { cache: "no-store" }).catch(() => null);
  if (!response || response.status >= 500 || response.status === 429) return;
  if (!(await response.text()).includes(`${scripts}/main.js`)) location.reload();
}

function end(message) {
  hasEnded = true;
  drop();
  listener.onEnded(message);
}

function drop() {
  clearTimeout(timer);
  if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  socket = null;
}

function after(milliseconds, action) {
  clearTimeout(timer);
  timer = setTimeout(action, milliseconds);
}

function sleep() {
  drop();
  if (!hasEnded) listener.onOffline();
}

const wake = () => (socket ? ping() : open());

// A locked phone may run scripts for minutes, and its owner would get no notification meanwhile.
document.addEventListener("visibilitychange", () => (document.hidden ? isPhone && sleep() : wake()));
addEventListener("pagehide", sleep);
addEventListener("pageshow", ({ persisted }) => persisted && wake());
addEventListener("online", wake);
addEventListener("offline", wake);
