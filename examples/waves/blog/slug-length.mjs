import { slug } from "./src/slug.mjs";

console.log(slug("Hello, World -- once again!").length);
