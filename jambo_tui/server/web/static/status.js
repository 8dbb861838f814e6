// Say that the page is offline, or that the visit has ended and how to come back.

import { placeNotices } from "./notices.js";
import { forget, main } from "./screen.js";

const UNNOTICED_MS = 800; // a shorter break is not mentioned, unless the player taps meanwhile
const OFFLINE = "No connection. Trying again…";
const WAYS_BACK = { elsewhere: "Play here", logout: "Log in", crash: "Back to the club", other: "Back to the club" };
const banner = document.getElementById("connection");
let timer = null;

export function showOffline(reason) {
  main.dataset.offline = "";
  if (reason) sayOffline(reason);
  else timer ??= setTimeout(sayOffline, UNNOTICED_MS);
}

export function sayOffline(reason) {
  banner.textContent = reason || banner.textContent || OFFLINE;
}

export function showOnline() {
  clearTimeout(timer);
  timer = null;
  delete main.dataset.offline;
  banner.textContent = "";
}

/** The page is emptied, so that nobody takes it for the game as it is now. */
export function showEnded({ ended, cause }) {
  const page = document.getElementById("ended").content.firstElementChild.cloneNode(true);
  const button = page.querySelector("button");
  page.querySelector("h1").textContent = ended;
  button.textContent = WAYS_BACK[cause];
  button.onclick = () => (cause === "elsewhere" ? location.reload() : location.assign("/"));
  showOnline();
  forget();
  placeNotices(document.body);
  delete main.dataset.view;
  main.className = "ended";
  main.setAttribute("aria-busy", "false");
  main.replaceChildren(page);
  page.focus();
}
