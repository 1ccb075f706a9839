// Which NX tools a client gets. The listing and the hub both decide by this table.
export const BACKENDS = ['bridge', 'builtin'] as const;
export type BackendName = (typeof BACKENDS)[number];

/** What it takes to get a tool on a backend. */
export type Tier = 'default' | 'experimental' | 'journal';
export type Offer = Partial<Record<BackendName, Tier>>;

const CERTIFIED = { bridge: 'default', builtin: 'default' } as const;
const ADDED = { bridge: 'experimental', builtin: 'default' } as const;
const EXPERIMENTAL = { bridge: 'experimental', builtin: 'experimental' } as const;
const BRIDGE_ONLY = { bridge: 'experimental' } as const;
const JOURNAL = { bridge: 'journal' } as const;

export const OFFERS = {
  nx_status: CERTIFIED,
  nx_create_part: CERTIFIED,
  nx_open_part: CERTIFIED,
  nx_save_part: CERTIFIED,
  nx_close_part: CERTIFIED,
  nx_export_step: CERTIFIED,
  nx_list_sketches: CERTIFIED,
  nx_list_bodies: CERTIFIED,
  nx_list_features: CERTIFIED,
  nx_create_sketch: CERTIFIED,
  nx_sketch_line: CERTIFIED,
  nx_sketch_rectangle: CERTIFIED,
  nx_finish_sketch: CERTIFIED,
  nx_extrude: CERTIFIED,
  nx_undo: CERTIFIED,
  nx_fit_view: CERTIFIED,
  nx_sketch_circle: ADDED,
  nx_export_stl: ADDED,
  nx_preview: { builtin: 'default' },
  nx_save_as: EXPERIMENTAL,
  nx_import_geometry: EXPERIMENTAL,
  nx_list_open_parts: EXPERIMENTAL,
  nx_sketch_arc: EXPERIMENTAL,
  nx_sketch_constraint: BRIDGE_ONLY,
  nx_revolve: EXPERIMENTAL,
  nx_sweep: EXPERIMENTAL,
  nx_blend: EXPERIMENTAL,
  nx_chamfer: EXPERIMENTAL,
  nx_hole: EXPERIMENTAL,
  nx_pattern: EXPERIMENTAL,
  nx_boolean: EXPERIMENTAL,
  nx_delete_feature: EXPERIMENTAL,
  nx_edit_feature: EXPERIMENTAL,
  nx_mirror_body: EXPERIMENTAL,
  nx_list_edges: EXPERIMENTAL,
  nx_get_feature_info: EXPERIMENTAL,
  nx_get_bounding_box: EXPERIMENTAL,
  nx_measure_distance: EXPERIMENTAL,
  nx_measure_angle: EXPERIMENTAL,
  nx_measure_volume: EXPERIMENTAL,
  nx_add_component: EXPERIMENTAL,
  nx_mate_component: EXPERIMENTAL,
  nx_list_components: EXPERIMENTAL,
  nx_reposition_component: EXPERIMENTAL,
  nx_create_drawing: BRIDGE_ONLY,
  nx_add_base_view: BRIDGE_ONLY,
  nx_add_projection_view: BRIDGE_ONLY,
  nx_add_dimension: BRIDGE_ONLY,
  nx_export_drawing_pdf: BRIDGE_ONLY,
  nx_set_view: EXPERIMENTAL,
  nx_screenshot: { builtin: 'experimental' },
  nx_run_journal: JOURNAL,
} as const satisfies Record<string, Offer>;

export type NxToolName = keyof typeof OFFERS;
export type BuiltinToolName = {
  [Name in NxToolName]: 'builtin' extends keyof (typeof OFFERS)[Name] ? Name : never;
}[NxToolName];

export type Variables = Readonly<Record<string, string | undefined>>;

export const isNxTool = (name: string): name is NxToolName => Object.hasOwn(OFFERS, name);

/** The variable, else the person's choice in the window, else the bridge. Undefined for a variable that names none. */
export function backendOf(env: Variables, chosen?: string): BackendName | undefined {
  const name = env.NX_MCP_BACKEND?.trim().toLowerCase() || chosen || 'bridge';
  return BACKENDS.find((backend) => backend === name);
}

/** Undefined for a tool that is offered. */
export function whyWithheld(tool: NxToolName, backend: BackendName, env: Variables): string | undefined {
  const tier = (OFFERS[tool] as Offer)[backend];
  const isOn = (flag: string): boolean => env[`NX_MCP_ENABLE_${flag}`]?.trim() === '1';
  if (!tier) return `The ${backend} backend does not have it.`;
  if (tier !== 'default' && !isOn('EXPERIMENTAL')) return 'It needs NX_MCP_ENABLE_EXPERIMENTAL=1.';
  if (tier === 'journal' && !isOn('JOURNAL')) return 'It needs NX_MCP_ENABLE_JOURNAL=1.';
  return undefined;
}
