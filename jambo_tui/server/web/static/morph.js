// Change elements in place, so that focus, scrolling and half-typed text survive an update.

/** Make `node` look like `wanted`. Children marked `data-keep` are the client's own, and stay. */
export function morph(node, wanted) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== wanted.data) node.data = wanted.data;
    return;
  }
  const isNewText = node.matches("input") && node.defaultValue !== wanted.defaultValue;
  const chosen = wanted.selectedIndex;
  copyAttributes(node, wanted);
  morphChildren(node, [...wanted.childNodes]);
  if (node.matches("select")) node.selectedIndex = chosen;
  else if (node.matches("[type=checkbox], [type=radio]")) node.checked = node.defaultChecked;
  else if (isNewText && node !== document.activeElement) node.value = node.defaultValue;
}

/** A node of `wanted` that is a child of `parent` already stays as it is. */
export function morphChildren(parent, wanted) {
  const unused = [...parent.childNodes].filter((node) => !isKept(node));
  const keys = unused.map(keyOf);
  const children = wanted.map((each) => {
    const place = keys.indexOf(keyOf(each));
    if (place < 0) return each;
    keys.splice(place, 1);
    const [node] = unused.splice(place, 1);
    if (node !== each) morph(node, each);
    return node;
  });
  for (const node of unused) node.remove();
  let next = parent.firstChild;
  for (const node of children) {
    while (next && isKept(next)) next = next.nextSibling;
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function copyAttributes(node, wanted) {
  const isOpenedHere = (name) => name === "open" && node.matches("dialog, details");
  for (const name of node.getAttributeNames()) {
    // The server sends no styles, so these were set by a script.
    if (!wanted.hasAttribute(name) && name !== "style" && !isOpenedHere(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
}

const isKept = (node) => node.dataset?.keep !== undefined;
const keyOf = (node) => `${node.nodeName} ${node.id || node.dataset?.control || ""}`;
