// The browser's history has an entry for each open page, so that Back closes the top one.

import { isIdle, sendInTurn } from "./input.js";
import { main } from "./screen.js";

let shown = null;
let isTravelling = false; // because the server has closed pages

const depthHere = () => history.state?.depth ?? 1;
const pathOf = (address) => `/${address.split("/").map(encodeURIComponent).join("/")}`;

/** Where a new visit is to open. */
export const currentAddress = () => shown?.address ?? addressInUrl();

export function follow(update = shown) {
  shown = update;
  if (isTravelling || !isIdle()) return;
  const { depth, address } = shown;
  if (depthHere() > depth && history.length >= depthHere()) {
    isTravelling = true;
    history.go(depth - depthHere());
    return;
  }
  try {
    if (!history.state) history.replaceState({ depth: 1 }, "", "/");
    while (depthHere() < depth) history.pushState({ depth: depthHere() + 1 }, "", pathOf(address));
    if (location.pathname !== pathOf(address)) history.replaceState({ depth }, "", pathOf(address));
  } catch {
    // Safari allows only so many changes a second. The next update catches up.
  }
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
addEventListener("popstate", () => {
  const isOwnTravel = isTravelling;
  isTravelling = false;
  if (!main.dataset.view || "offline" in main.dataset) return; // Back must still lead off the site
  if (isOwnTravel) return follow();
  if (depthHere() < shown.depth) sendInTurn({ back: true });
  else if (addressInUrl() && addressInUrl() !== shown.address) sendInTurn({ address: addressInUrl() });
  follow();
});
