import { render } from "preact";
import { connect, disconnect } from "./connection.js";
import { keepFocusWithin } from "./focus.js";
import { App } from "./view/app.js";

// A browser opens only six connections to one server, so tabs in the background give theirs up.
function followVisibility(): void {
  if (document.hidden) disconnect();
  else connect();
}

document.addEventListener("visibilitychange", followVisibility);
followVisibility();
const root = document.querySelector("#app") ?? document.body;
keepFocusWithin(root);
render(<App />, root);
