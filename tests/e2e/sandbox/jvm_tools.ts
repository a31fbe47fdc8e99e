// These take too long for the default tests: `deno task test:jvm` runs them.
import { testTools } from "./tools.ts";

const SOURCE = { "src/main/java/A.java": 'class A { int size = "many"; }\n' };
const PLUGIN = "/usr/share/maven-repo/org/apache/maven/plugins/maven-compiler-plugin";
const [{ name: version }] = Deno.readDirSync(PLUGIN);

testTools({
  gradle: {
    files: { ...SOURCE, "build.gradle": "apply plugin: 'java'\n" },
    command: ["gradle", "--offline", "-q", "compileJava"],
    failure: "incompatible types",
  },
  maven: {
    files: {
      ...SOURCE,
      "pom.xml": `<project><modelVersion>4.0.0</modelVersion>
<groupId>a</groupId><artifactId>a</artifactId><version>1</version>
<properties><maven.compiler.release>11</maven.compiler.release></properties></project>\n`,
    },
    command: [
      ...["mvn", "-B", "-q", "-o", "-Dmaven.repo.local=/usr/share/maven-repo"],
      `org.apache.maven.plugins:maven-compiler-plugin:${version}:compile`,
    ],
    failure: "incompatible types",
  },
});
