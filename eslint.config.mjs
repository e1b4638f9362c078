import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/vendor/"] },
  js.configs.recommended,
  {
    // A page's scripts share one scope. Each says at its head what it takes and what it gives.
    files: ["pyswip_bridge/**/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: { eqeqeq: ["error", "smart"], "no-shadow": "error", "no-var": "error", "prefer-const": "error" },
  },
  // The lab's page is made of modules, and its worker has no window.
  { files: ["pyswip_bridge/lab/page/*.js"], languageOptions: { sourceType: "module" } },
  { files: ["pyswip_bridge/lab/worker/*.js"], languageOptions: { globals: globals.worker } },
];
