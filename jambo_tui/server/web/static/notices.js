// Short messages over the page. They are always text, never HTML.

const MOST_SHOWN = 3;
const notices = document.getElementById("notices");
const shown = () => [...notices.querySelectorAll(".notice")];

/** All outside a modal dialog is inert, also to a screen reader, so the notices move into it. */
export function placeNotices(parent) {
  if (notices.parentNode !== parent) parent.append(notices);
}

/** With `action`, the notice is a button, which leads to `address`. */
export function notify(text, level = "info", action = null, address = "") {
  const notice = document.createElement(action ? "button" : "p");
  notice.className = `notice ${level}`;
  notice.textContent = text;
  if (address) notice.dataset.address = address;
  notice.onclick = () => {
    notice.remove();
    action?.();
  };
  for (const other of shown()) if (other.textContent === text) other.remove();
  notices.append(notice);
  shown().at(-MOST_SHOWN - 1)?.remove();
  const seconds = level === "urgent" ? 60 : (action ? 8 : 3) + text.length / 20;
  setTimeout(() => notice.remove(), seconds * 1000);
}

export function dropNoticesAbout(address) {
  for (const notice of shown()) if (notice.dataset.address === address) notice.remove();
}

/** Why a form was not accepted stays beside it, until the next try. */
export function refuse(text, form) {
  if (!form?.isConnected) return notify(text, "refusal");
  clearRefusal();
  const refusal = Object.assign(document.createElement("p"), { id: "refusal", role: "alert", textContent: text });
  refusal.dataset.keep = "";
  if (form.parentNode.parentNode.textContent.includes(text)) refusal.className = "sr-only"; // the page says it too
  form.after(refusal);
  refusal.scrollIntoView({ block: "nearest" });
}

export const clearRefusal = () => document.getElementById("refusal")?.remove();
