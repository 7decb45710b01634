import * as z from 'zod'

export const mappingSchema = z.looseObject({ files: z.string().optional(), records: z.string().optional() })

/** How to read a project's own JSON, JSON Lines, YAML or CSV. */
export type Mapping = z.infer<typeof mappingSchema>
