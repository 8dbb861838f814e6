// The browser's history has at least an entry for each open page, so that Back closes the top one.
//
// Entries outlast their pages, and we never step back over them unasked: a full history drops some
// without telling us, so a step could land in another document. One entry, pushed again after each
// Back, would not do either, since browsers let Back skip what was pushed without a gesture.

import { isIdle, sendInTurn } from "./input.js";
import { main } from "./screen.js";

const entryHere = () => history.state?.entry ?? 1;
const pathOf = (address) => `/${address.split("/").map(encodeURIComponent).join("/")}`;

let shown = null;
let lastEntry = entryHere(); // which tells Back from Forward

/** Where a new visit is to open. */
export const currentAddress = () => shown?.address ?? addressInUrl();

export function follow(update = shown) {
  shown = update;
  if (!isIdle()) return;
  const path = pathOf(shown.address);
  try {
    if (!history.state) history.replaceState({ entry: 1 }, "", "/");
    while (entryHere() < shown.depth) history.pushState({ entry: entryHere() + 1 }, "", path);
    if (location.pathname !== path) history.replaceState(history.state, "", path);
  } catch {
    // Safari allows only so many changes a second. The next update catches up.
  }
  lastEntry = entryHere();
}

function addressInUrl() {
  const path = location.pathname.slice(1);
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

history.scrollRestoration = "manual";
addEventListener("popstate", ({ state }) => {
  const isBack = state !== null && entryHere() < lastEntry;
  lastEntry = entryHere();
  if (!main.dataset.view || "offline" in main.dataset) return; // Back must still lead off the site
  if (isBack && shown.depth === 1) return history.back(); // the player is leaving: pass the spare entries
  if (isBack) sendInTurn({ back: true });
  else if (addressInUrl() && addressInUrl() !== shown.address) sendInTurn({ address: addressInUrl() });
  follow();
});
