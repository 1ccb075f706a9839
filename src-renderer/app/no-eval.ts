// First of all imports: the content security policy forbids the code that zod would generate for each schema.
import { config } from 'zod';

config({ jitless: true });
