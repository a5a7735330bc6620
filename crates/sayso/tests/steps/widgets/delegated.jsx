// Handlers that sit far above their elements, on elements that look like plain text.
import $ from "jquery";
import { createRoot } from "react-dom/client";

window.jQuery = $;
$(document).on("click", ".by-jquery", () => console.error("heard by jQuery"));

createRoot(document.getElementById("root")).render(
  <main>
    <p>Plain words</p>
    <p onClick={() => console.error("heard by React")}>First words</p>
    <p className="by-jquery">Second words</p>
  </main>,
);
