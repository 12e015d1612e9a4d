// Builds Rapier into the command line, which then needs no physics package where it is installed.
import { chmodSync } from 'node:fs';
import { build } from 'vite';

await build({
  configFile: false,
  logLevel: 'warn',
  resolve: { alias: { '@dimforge/rapier3d': '@dimforge/rapier3d/rapier.js' } },
  ssr: { noExternal: true },
  build: {
    ssr: 'src/cli/rapier.ts',
    ssrEmitAssets: true,
    outDir: 'dist/cli',
    emptyOutDir: false,
    copyPublicDir: false,
    license: { fileName: 'rapier-licence.md' },
  },
});
chmodSync('dist/cli/main.js', 0o755);
