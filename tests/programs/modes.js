const depth = (n) => (n === 0 ? 0 : depth(n - 1) + 1);
const mode = process.argv[2];
if (mode === "recurse") console.log(depth(Number(require("fs").readFileSync("/dev/stdin", "utf8"))));
if (mode === "throw") throw new Error("on purpose");
if (mode === "hog") for (const blocks = []; ; ) blocks.push(new Array(1e5).fill(0.5));
