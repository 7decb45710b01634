import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
function*c(r){let n="",i="{";for(let[s,e]of Object.entries(r))if(e!==void 0){if(n+=`${i}
  ${JSON.stringify(s)}: `,i=",",!Array.isArray(e)||e.length===0){n+=JSON.stringify(e);continue}for(let t=0;t<e.length;t++)n+=`${t===0?"[":","}
    ${JSON.stringify(e[t])}`,!(n.length<32768)&&(yield o(n),n="");n+=`
  ]`}yield o(`${n}
}
`)}function o(r){return r.replace(/[\u007f-\u009f]/g,n=>`\\u00${n.charCodeAt(0).toString(16)}`).replaceAll("##[","##\\u005b")}export{c as a};
