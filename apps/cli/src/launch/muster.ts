#!/usr/bin/env node
// The installed command. It is built as CommonJS, which spares starting Node's loader for ES modules.
import { Loader } from "./loader.js";

export const loader: Loader = new Loader(__dirname, require);

loader.require("./main.js");
