import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dashboard/room/device/idiomorph.js"] },
  js.configs.recommended,
  {
    files: ["dashboard/**/*.js"],
    // What Safari 15 and old Chromebooks can run.
    languageOptions: { ecmaVersion: 2020, globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    // These tell a browser that it is too old, so it must be able to read them.
    files: ["dashboard/**/old_browsers.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: { "no-var": "off" },
  },
];
