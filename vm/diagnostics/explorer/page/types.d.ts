// The recording, as the C++ listeners write it. Times and durations are in milliseconds.

interface Run {
  program: string;
  exitCode: number;
  time: number;
  recorded: { [Name in keyof Recorded]: { items: Recorded[Name][]; leftOut: number } };
}

interface Recorded {
  classes: LoadedClass;
  classSteps: ClassStep;
  verifications: VerifierFrame;
  sources: { name: string; path: string; text: string };
  compilations: Compilation;
  quickDetails: Detail;
  optimizedDetails: Detail;
  codeEvents: MethodEvent & { kind: 'osr' | 'discarded' | 'evicted' };
  deoptimizations: Deoptimization;
  collectors: { name: string; limit: number };
  collections: { time: number; id: number; isPause: boolean; kind: string; cause: string; duration: number };
  heap: { time: number; used: number; committed: number };
  codeCache: { time: number; used: number };
  markings: Marking;
}

interface LoadedClass {
  time: number; name: string; loader: string; parent: string; origin: string; bytes: number; isOwn: boolean;
}
interface ClassStep {
  time: number; name: string; actor: string; note: string;
  kind: 'asked' | 'consulted' | 'refused' | 'found' | 'delegated' | 'passed' | 'trusted' | 'failed' | 'resolved' |
      'initialized' | 'uninitialized' | 'unloaded';
}
interface VerifierFrame { name: string; method: string; bci: number; text: string; locals: string; stack: string }

interface MethodEvent { time: number; id: number; name: string; isOwn: boolean; reason: string }
interface Compilation extends MethodEvent {
  level: number; osr: number | null; duration: number;
  bytes: number | null;  // null if it failed
}
interface Deoptimization extends MethodEvent { trap: string | null; frames: RebuiltFrame[]; objects: number }
interface RebuiltFrame {
  method: string; source: string; line: number; bci: number; instruction: string;
  locals: number; stack: number; locks: number;
}

// In a Detail, `method` is an index into `methods`, and a block's `nodes` are indices into `nodes`.
interface Detail {
  id: number;
  methods: { name: string; source: string; bytecode: { bci: number; line: number; text: string; profile: string }[] }[];
  inlining: { depth: number; method: number; bci: number; callee: string; isInlined: boolean; reason: string }[];
  nodes: HirNode[];
  passes: { name: string; blocks: HirBlock[] | null }[];  // null if nothing changed
  virtualLir: LirLine[];
  allocatedLir: LirLine[];
  intervals: { name: string; uses: number[]; pieces: { from: number; to: number; place: string; isSpilled: boolean }[] }[];
  assembly: { address: number; text: string; position: number | null }[];
}
interface HirNode { id: number; text: string; method: number | null; bci: number }
interface HirBlock { id: number; successors: number[]; frequency: number; loopDepth: number; nodes: number[] }
interface LirLine { kind: 'block' | 'move' | 'instruction'; text: string; position?: number; node?: number }

interface Marking {
  time: number; job: 'young' | 'whole' | 'concurrent'; isCut: boolean;
  marked: number; hits: number; lost: number;  // of all objects, not only those shown
  objects: HeapObject[];
  steps: MarkingStep[];
}
interface HeapObject {
  label: string; hint: string; isOwn: boolean; isLost: boolean;
  state: 'marked' | 'old' | 'garbage';
  edges: { to: number; field: string }[];  // of garbage; those of live objects are steps
}
interface MarkingStep {
  kind: 'root' | 'hit' | 'scan' | 'edge'; object: number; holder: number | null; isRescan: boolean;
  note: string;  // a root's source, or an edge's field
}

// What the page uses of dagre.
interface Point { x: number; y: number }
interface Size { width: number; height: number }
declare namespace dagre {
  function layout(graph: graphlib.Graph): void;
  namespace graphlib {
    class Graph {
      setGraph(options: object): void;
      setNode(name: string, size: Size): void;
      setEdge(from: string, to: string, label: object): void;
      graph(): Size;
      node(name: string): Point & Size;
      edge(from: string, to: string): Point & { points: Point[] };
    }
  }
}
