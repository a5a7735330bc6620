import "jquery-ui/dist/themes/base/jquery-ui.css";
import jQuery from "jquery";

// jQuery UI looks for jQuery among the globals, so it is loaded only once that is there.
window.$ = window.jQuery = jQuery;
window.ready = import("jquery-ui/dist/jquery-ui.js");
