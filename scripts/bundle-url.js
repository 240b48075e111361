// What `import.meta.url` becomes in a CommonJS bundle. One that has no use for it does not even load the module.
export const bundleUrl = /* @__PURE__ */ (() => require('node:url').pathToFileURL(__filename).href)();
