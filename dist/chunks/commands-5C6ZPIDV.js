import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a,b,c,d,e}from"./chunk-DKZYI5MF.js";import"./chunk-2QDFHRQB.js";import"./chunk-6DBSTA4S.js";import"./chunk-GWJPKNPU.js";import"./chunk-IX6NTGUD.js";import"./chunk-DH4WTNAH.js";export{a as compareCommand,b as emitReport,d as inspectCommand,e as settingsOf,c as withMessages};
