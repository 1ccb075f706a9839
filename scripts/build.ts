// Builds dist/, unless it is up to date. With --headless, the window's page is left out.
import { bundleMain, bundleRenderer } from './bundles';

await bundleMain();
if (!process.argv.includes('--headless')) await bundleRenderer();
