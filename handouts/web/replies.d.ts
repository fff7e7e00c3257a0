// The data that Python and the scripts of Check and practice exchange. Only the type checker reads this.

interface PracticeRequest {
  method: "GET" | "POST";
  address: string;
  body: string;
}

interface Reply {
  status: number;
  text: string;
  headers: { Location?: string };
}

interface PartReply {
  verdict: string;
  headline: string;
  score: string;
  mistake: string | null;
  feedback: string;
  read_as: string;
  svg: string;
}

interface QuestionReply {
  parts: Record<string, PartReply>;
  svg: string;
  /** Only on a paper that holds its marks back. */
  verdict?: "right" | "not yet" | null;
  /** The verdict in words, or why there is none. It is empty unless the paper gives verdicts. */
  about_verdict?: string;
}

interface CheckReply {
  summary: string;
  questions: Record<string, QuestionReply>;
  /** For each mistake that was named, the query of another problem about it. */
  more_practice: Record<string, string>;
}

interface StepReply {
  step: number;
  steps: number;
  sentence: string;
  svg: string;
}

/** The problem on a practice page. */
interface Problem {
  query: string;
  /** Its fingerprint, or "" if the page has a complaint in its place. */
  paper: string;
  /** The mistake that it is about, if any. */
  mistake: string;
  /** Every known mistake, in words. */
  mistakes: Record<string, string>;
  /** On a static site, the address of python.js. */
  client: string;
  /** There, the address of the student's paper, if that is what the page practises. */
  source: string;
}

type Python = typeof import("plyset/practice/python.js");
