import { notify } from "./notices.js";
import { topLayer } from "./screen.js";

document.documentElement.classList.toggle("can-share", Boolean(navigator.share));

/** A phone offers a link, or text that ends in one, to its other apps. */
export async function shareOrCopy(text) {
  const canShare = navigator.share && /https?:\/\/\S+$/.test(text) && matchMedia("(pointer: coarse)").matches;
  if (canShare) await navigator.share(/\s/.test(text) ? { text } : { url: text }).catch((error) => error.name === "AbortError" || copy(text));
  else if (await copy(text)) notify("Copied.");
}

export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain HTTP, as on a home network, has no `navigator.clipboard`.
    if (copySelection(text)) return true;
    notify("Your browser did not let this page copy. Select the text and copy it yourself.", "warning");
    return false;
  }
}

function copySelection(text) {
  const focused = document.activeElement;
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "sr-only" });
  topLayer().append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  focused.focus({ preventScroll: true });
  return isCopied;
}
