// What would trouble a thumb: sideways scrolling, and targets under 44 px.
() => {
  const faults = [];
  const describe = (element) => element.outerHTML.slice(0, 160);
  // A phone widens its layout to fit the content, so only the screen's width tells.
  const width = Math.min(screen.width, innerWidth);
  if (document.documentElement.scrollWidth > width) {
    faults.push(`the page is ${document.documentElement.scrollWidth} px wide`);
  }
  for (const element of document.body.querySelectorAll("*")) {
    if (element.scrollWidth <= element.clientWidth + 1) continue;
    if (["auto", "scroll"].includes(getComputedStyle(element).overflowX)) {
      faults.push(`it scrolls sideways: ${describe(element)}`);
    }
  }
  const root = document.querySelector("dialog:modal") ?? document;
  for (const element of root.querySelectorAll("button, a[href], input, select, textarea, summary")) {
    if (!element.checkVisibility({ visibilityProperty: true }) || element.disabled) continue;
    const isInASentence = element.matches("a") && getComputedStyle(element).display === "inline";
    const boxes = [element, ...(element.labels ?? [])].map((each) => each.getBoundingClientRect());
    if (isInASentence || boxes.every((box) => box.width <= 1)) continue;
    if (!boxes.some((box) => Math.min(box.width, box.height) >= 43.5)) {
      const size = `${Math.round(boxes[0].width)}x${Math.round(boxes[0].height)}`;
      faults.push(`a target of ${size} px: ${describe(element)}`);
    }
  }
  return faults;
}
