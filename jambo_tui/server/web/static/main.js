const main = document.getElementById("view");
const socket = new WebSocket("/socket");
let asked = {};

socket.onmessage = ({ data }) => {
  const update = JSON.parse(data);
  if (update.ended) return;
  asked = { view: update.view, question: update.question };
  main.className = update.kind;
  main.replaceChildren(
    ...update.order.map((id) => {
      if (!(id in update.regions)) return document.getElementById(id);
      const template = document.createElement("template");
      template.innerHTML = update.regions[id];
      return template.content.firstElementChild;
    }),
  );
  Object.assign(main.dataset, asked);
  document.dispatchEvent(new CustomEvent("jambo:update", { detail: update }));
};

main.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-control]");
  if (button) socket.send(JSON.stringify({ ...asked, control: button.dataset.control, value: button.value }));
});
