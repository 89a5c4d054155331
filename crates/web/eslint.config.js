import js from "@eslint/js";
import compatibility from "@mdn/browser-compat-data/forLegacyNode";
import globals from "globals";

/** The oldest browsers that the page supports. `docs/reference/serve.md` states them. */
const OLDEST = { safari_ios: 16.4, chrome: 110, firefox: 121 };

/** Whether all of those have a feature in MDN's data. */
const isSupported = ({ __compat }) =>
  Object.entries(OLDEST).every(([browser, oldest]) =>
    [__compat.support[browser]]
      .flat()
      .some(
        ({ version_added, flags }) => !flags && parseFloat(`${version_added}`.replace("≤", "")) <= oldest,
      ),
  );

const { api, javascript, webassembly } = compatibility;
const interfaces = [api, javascript.builtins, javascript.builtins.Intl, { WebAssembly: webassembly.api }]
  .flatMap(Object.entries)
  .filter(([, feature]) => feature.__compat);
const members = interfaces
  .filter(([, feature]) => isSupported(feature))
  .flatMap(([object, features]) =>
    Object.entries(features)
      .filter(([, feature]) => feature.__compat)
      .map(([name, feature]) => ({
        object,
        property: name.replace(/_static$/, ""),
        isOld: isSupported(feature),
      })),
  );
const oldNames = new Set(members.filter(({ isOld }) => isOld).map(({ property }) => property));
const message = "The oldest browsers that the page supports lack this.";

// A linter cannot see a value's type. So a method is barred on any value if no old interface has one of its name,
// and any other member only where its interface is named, as in `AbortSignal.any` or `navigator.gpu`.
const newMembers = members.filter(({ isOld }) => !isOld);
const newMethods = [...new Set(newMembers.map(({ property }) => property))].filter(
  (name) => /^[a-z]\w*$/.test(name) && !oldNames.has(name),
);
const INSTANCES = { Navigator: "navigator", Document: "document", Window: "window" };

export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2023, globals: globals.browser },
    rules: { eqeqeq: ["error", "smart"], "prefer-const": "error" },
  },
  {
    files: ["page/**", "site/**"],
    rules: {
      "no-restricted-globals": [
        "error",
        ...interfaces.filter(([, feature]) => !isSupported(feature)).map(([name]) => ({ name, message })),
      ],
      "no-restricted-properties": [
        "error",
        ...newMembers.map(({ object, property }) => ({
          object: INSTANCES[object] ?? object,
          property,
          message,
        })),
      ],
      "no-restricted-syntax": [
        "error",
        { selector: `CallExpression[callee.property.name=/^(${newMethods.join("|")})$/]`, message },
      ],
    },
  },
  {
    files: ["site/service-worker.js"],
    languageOptions: { sourceType: "script", globals: { BUILD: "readonly" } },
  },
];
