// The effect `reveal` scrolls to the element with that id, and focuses it if it is a field.

document.addEventListener("jambo:update", ({ detail }) => {
  for (const { reveal } of detail.effects) {
    const element = reveal && document.getElementById(reveal);
    if (element?.matches("input")) element.focus();
    else element?.scrollIntoView();
  }
});
