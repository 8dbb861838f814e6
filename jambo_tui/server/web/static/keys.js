// Keys, by the names that the terminal has for them.

import { TEXT_FIELD } from "./screen.js";

const NAMES = {
  ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right",
  PageUp: "pageup", PageDown: "pagedown", Home: "home", End: "end",
  Enter: "enter", Escape: "escape", Backspace: "backspace", Delete: "delete", " ": "space",
  "?": "question_mark", "/": "slash", "+": "plus", "-": "minus", "=": "equals_sign",
  ",": "comma", ".": "full_stop", "<": "less_than_sign", ">": "greater_than_sign",
  "[": "left_square_bracket", "]": "right_square_bracket", "!": "exclamation_mark", "%": "percent_sign",
};
const MOVING = /^(Arrow|Page|Home|End)/;

/** Null for a key that is the browser's, or that another module has handled. */
export function keyName(event) {
  const { key = "", target } = event;
  const isShortcut = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (event.defaultPrevented || event.isComposing || isShortcut) return null;
  if (target.matches(`${TEXT_FIELD}, select`)) return key === "Escape" ? "escape" : null;
  if (target.matches("input") && (key === " " || isMoving(event))) return null;
  if (target.closest("button, a[href], summary") && (key === "Enter" || key === " ")) return null;
  if (key.length === 1) return NAMES[key] ?? key;
  return key in NAMES ? `${event.shiftKey && isMoving(event) ? "shift+" : ""}${NAMES[key]}` : null;
}

/** Only these may be held down: they answer nothing. */
export const isMoving = (event) => MOVING.test(event.key);
