import * as bootstrap from "bootstrap";
import "bootstrap/dist/css/bootstrap.css";

window.bootstrap = bootstrap;
