import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a,b,c,d,e}from"./chunk-73ROJJLZ.js";import"./chunk-XBEKQE72.js";import"./chunk-FY3EWGOQ.js";import"./chunk-GWJPKNPU.js";import"./chunk-Z7RFMYTS.js";import"./chunk-DH4WTNAH.js";export{a as compareCommand,b as emitReport,d as inspectCommand,e as settingsOf,c as withMessages};
