import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
var e=["go","google-benchmark","criterion","pytest-benchmark","vitest","hyperfine"];export{e as a};
