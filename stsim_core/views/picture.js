// "Save SVG": what a picture shows on screen, as plain shapes and text that any editor opens.
window.stsimPictures ??= (() => {
  const PAINT = "fill stroke fill-opacity stroke-opacity stroke-width stroke-dasharray " +
    "stroke-linecap stroke-linejoin opacity font-size font-weight font-style text-anchor " +
    "dominant-baseline paint-order visibility display overflow";
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

  const add = (parent, name, attributes) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    return parent?.appendChild(element) ?? element;
  };

  // Editors know #rrggbb and an opacity, but not the newer colours of CSS.
  const paint = (property, colour, opacity = 1) => {
    if (!CSS.supports("color", colour)) return { [property]: colour };
    pixel.clearRect(0, 0, 1, 1);
    pixel.fillStyle = colour;
    pixel.fillRect(0, 0, 1, 1);
    const [r, g, b, a] = pixel.getImageData(0, 0, 1, 1).data;
    const hex = `#${((1 << 24) | (r << 16) | (g << 8) | b).toString(16).slice(1)}`;
    return { [property]: hex, [`${property}-opacity`]: +((a / 255) * opacity).toFixed(3) };
  };

  function copyDrawing(drawing, into) {
    const copy = into.appendChild(drawing.cloneNode(true));
    const [originals, copies] = [drawing, copy].map((e) => [e, ...e.querySelectorAll("*")]);
    const given = new Map();
    originals.forEach((original, k) => {
      const style = getComputedStyle(original);
      for (const name of copies[k].getAttributeNames()) {
        if (/^(data-|class|style|tabindex|role)/.test(name)) copies[k].removeAttribute(name);
      }
      const looks = {
        ...Object.fromEntries(PAINT.split(" ").map((key) => [key, style.getPropertyValue(key)])),
        ...paint("fill", style.fill, style.fillOpacity),
        ...paint("stroke", style.stroke, style.strokeOpacity),
      };
      const inherited = given.get(original.parentNode) ?? {};
      given.set(original, looks);
      for (const [key, value] of Object.entries(looks)) {
        const plain = { opacity: "1", display: "inline", overflow: "hidden" }[key] ?? inherited[key];
        if (value !== plain) copies[k].setAttribute(key, value);
      }
    });
    const { x, y, width, height } = drawing.getBoundingClientRect();
    for (const entry of Object.entries({ x, y, width, height })) copy.setAttribute(...entry);
  }

  function copyBox(element, style, into) {
    const rx = parseFloat(style.borderTopLeftRadius);
    const sides = ["top", "right", "bottom", "left"].map((side) => ({
      ...paint("stroke", style.getPropertyValue(`border-${side}-color`)),
      "stroke-width": parseFloat(style.getPropertyValue(`border-${side}-width`)),
    }));
    const alike = new Set(sides.map((side) => JSON.stringify(side))).size === 1;
    const fill = paint("fill", style.backgroundColor);
    for (const { x, y, width, height, right, bottom } of element.getClientRects()) {
      if (fill["fill-opacity"] || (alike && sides[0]["stroke-width"])) {
        const corner = Math.min(rx, height / 2);
        add(into, "rect", { x, y, width, height, rx: corner, ...fill, ...(alike && sides[0]) });
      }
      const corners = [[x, y], [right, y], [right, bottom], [x, bottom], [x, y]];
      sides.forEach((side, k) => {
        if (alike || !side["stroke-width"]) return;
        add(into, "polyline", { points: corners.slice(k, k + 2).join(" "), ...side });
      });
    }
  }

  // A piece of text for each line, stretched to its width on screen whatever the reader's fonts.
  function copyText(node, style, into) {
    const range = new Range();
    let line;
    for (const word of node.data.matchAll(/[^\s-]+-?|-/g)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const { x, y, right, height } = range.getBoundingClientRect();
      const upright = style.writingMode === "horizontal-tb";
      if (line?.y !== y || !upright) {
        const font = { "font-size": style.fontSize, "font-weight": style.fontWeight };
        if (style.fontFamily.includes("monospace")) font["font-family"] = "monospace";
        const place = { x, y: y + height * 0.78, "font-style": style.fontStyle };
        const text = add(into, "text", { ...place, ...font, ...paint("fill", style.color) });
        line = { x, y, text, start: word.index };
      }
      line.text.textContent = node.data.slice(line.start, range.endOffset);
      line.text.setAttribute("textLength", upright ? right - line.x : height);
      if (upright) continue;
      const [across, foot] = [x + (right - x) * 0.78, y + height]; // it reads upwards
      const turned = { x: across, y: foot, transform: `rotate(-90 ${across} ${foot})` };
      for (const entry of Object.entries(turned)) line.text.setAttribute(...entry);
    }
  }

  function copy(element, into) {
    const style = getComputedStyle(element);
    if (style.display === "none" || style.visibility === "hidden" || style.clipPath !== "none") return;
    if (element.matches("[data-save]")) return; // of a picture inside this one
    if (element instanceof SVGElement) return copyDrawing(element, into);
    if (style.opacity < 1) into = add(into, "g", { opacity: style.opacity });
    copyBox(element, style, into);
    if (element.matches("select")) {
      const { x, y, height } = element.getBoundingClientRect();
      const place = { x: x + 6, y: y + height * 0.72, "font-size": style.fontSize };
      add(into, "text", { ...place, ...paint("fill", style.color) }).textContent =
        element.selectedOptions[0]?.text;
      return;
    }
    const closed = element.matches("details:not([open])");
    for (const child of closed ? [element.firstElementChild] : element.childNodes) {
      if (child instanceof Text) copyText(child, style, into);
      else if (child instanceof Element) copy(child, into);
    }
  }

  addEventListener("click", ({ target }) => {
    const button = target.closest?.(".stsim [data-save]");
    if (!button) return;
    const svg = add(null, "svg", { "font-family": "'Source Sans 3', Calibri, sans-serif" });
    const ground = getComputedStyle(button).backgroundColor;
    const sheet = add(svg, "rect", paint("fill", ground));
    copy(button.closest(".picture"), svg);
    const box = document.body.appendChild(svg).getBBox();
    svg.remove();
    const [x, y, width, height] = [box.x - 8, box.y - 8, box.width + 16, box.height + 16];
    for (const entry of Object.entries({ x, y, width, height })) sheet.setAttribute(...entry);
    const frame = { viewBox: `${x} ${y} ${width} ${height}`, width, height };
    for (const entry of Object.entries(frame)) svg.setAttribute(...entry);
    const file = new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
    const link = { href: URL.createObjectURL(file), download: `${button.dataset.save}.svg` };
    Object.assign(document.createElement("a"), link).click();
    URL.revokeObjectURL(link.href);
  });
  return true;
})();
