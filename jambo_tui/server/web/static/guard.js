// Drop taps and keys that cannot have been meant for what is shown.

import { main } from "./screen.js";

const DOUBLE_TAP_MS = 350;
const SURPRISE_MS = 500;
const FINGER_PX = 40;

let lastTap = null;
let doubleTapUntil = 0;
let surpriseUntil = 0;
let timer;

export const isSurprised = () => performance.now() < surpriseUntil;

export function noteSurprise() {
  surpriseUntil = performance.now() + SURPRISE_MS;
  markGuarded();
}

/** On a slow connection, an impatient second tap comes just as the first one's answer does. */
export function noteAnswer() {
  if (!lastTap || lastTap.isAnswered) return;
  lastTap.isAnswered = true;
  guardAgainstDoubleTap();
}

function guardAgainstDoubleTap() {
  doubleTapUntil = performance.now() + DOUBLE_TAP_MS;
  markGuarded();
}

function markGuarded() {
  main.dataset.guarded = "";
  clearTimeout(timer);
  timer = setTimeout(() => delete main.dataset.guarded, Math.max(doubleTapUntil, surpriseUntil) - performance.now() + 1);
}

function isSecondTap(tap) {
  if (!lastTap || performance.now() >= doubleTapUntil) return false;
  if (tap.control === lastTap.control && "repeatable" in tap.control.dataset) return false;
  return Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < FINGER_PX;
}

function checkClick(event) {
  const control = event.target.closest("button, a[href]");
  if (!control || !main.dataset.view) return;
  const tap = event.detail > 0 && { control, x: event.clientX, y: event.clientY }; // else it was a key
  if (isSurprised() || (tap && isSecondTap(tap))) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (tap) {
    lastTap = tap;
    guardAgainstDoubleTap();
  }
}

addEventListener("click", checkClick, { capture: true });
