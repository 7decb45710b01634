// Drives pytest-benchmark, through a plugin of ours that selects the cases and sets their time.
import { writeFileSync } from 'node:fs'
import { basename, delimiter, join } from 'node:path'
import type { Case } from '../model/run.ts'
import type { Samples } from '../profile/samples.ts'
import { pytestBenchmark as format } from '../read/formats/benchmarks/pytest-benchmark.ts'
import { junit } from '../read/formats/tests/junit.ts'
import { portable } from '../read/ids.ts'
import { anyOf, calls, flagValue, withoutFlags } from './command-line.ts'
import { Exchange } from './exchange.ts'
import {
  BrokenBuild,
  type Execution,
  type Harness,
  profileAt,
  type HarnessResults,
  resultsOf,
  runIn,
  type Shell,
  type Target,
} from './harness.ts'

const BENCHMARK = /^\s*(?:async )?def (?:test|bench)\w*\([^)]*\bbenchmark\b/m
const JUNIT_FLAGS = ['--junitxml', '--junit-xml']

// The job's `only` is a list of node ids, or "tests" for all tests that are not benchmarks. The plugin also keeps
// pytest-benchmark from describing the processor, which takes a second.
const PLUGIN = `import json, os, time
import pytest

with open(os.environ["DELTAGATE_JOB"]) as file:
    job = json.load(file)
only = job.get("only")

def note(**facts):
    with open(job["notes"], "a") as file:
        file.write(json.dumps(facts) + "\\n")

def is_benchmark(item):
    return "benchmark" in getattr(item, "fixturenames", ())

@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    option = config.option
    if float(getattr(option, "benchmark_max_time", 1)) != 1 and not job.get("profile"):
        note(isTimeSet=True)
    elif "seconds" in job:
        option.benchmark_max_time = str(job["seconds"])
    for name in ("save", "autosave", "compare", "compare_fail", "histogram"):
        setattr(option, "benchmark_" + name, [] if name == "compare" else None)

def pytest_ignore_collect(collection_path):
    if isinstance(only, list) and collection_path.suffix == ".py" and collection_path.name != "__init__.py":
        return None if any(collection_path.name in each for each in only) else True

@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    session = getattr(config, "_benchmarksession", None)
    if only is None and session and not (session.disabled or session.skip):
        for item in items:
            if is_benchmark(item) or not session.only:
                note(id=item.nodeid, isBenchmark=is_benchmark(item))
    if only is not None:
        items[:] = [item for item in items if (not is_benchmark(item) if only == "tests" else item.nodeid in only)]

def pytest_runtest_logreport(report):
    if report.when == "call" or not report.passed:
        note(id=report.nodeid, outcome=report.outcome, endedAt=time.time() * 1000)

@pytest.hookimpl(tryfirst=True, optionalhook=True)
def pytest_benchmark_generate_machine_info():
    return {}

@pytest.hookimpl(tryfirst=True, optionalhook=True)
def pytest_benchmark_generate_commit_info():
    return {}
`

// Python needs no tool to sample itself: a timer's signal runs a handler with the current frame. The handler waits for any
// call into C to return, so a sample counts for the processor time since the one before. `runner` is the timed loop.
const SAMPLER = `import collections, json, os, signal, time
import pytest

PERIOD = 0.002
with open(os.environ["DELTAGATE_JOB"]) as file:
    path = json.load(file)["profile"]
seconds = collections.Counter()
last = 0

def sample(_, frame):
    global last
    elapsed = time.process_time() - last
    # Signals are handled on entering a function, whose caller spent the time.
    if frame.f_lineno == frame.f_code.co_firstlineno and frame.f_lasti <= 4:
        frame = frame.f_back
    stack = []
    while frame and not (frame.f_code.co_name == "runner" and "pytest_benchmark" in frame.f_code.co_filename):
        stack.append((frame.f_code, frame.f_lineno))
        frame = frame.f_back
    if frame:
        seconds[tuple(stack)] += elapsed
    last = time.process_time()

def described(code, line):
    name = getattr(code, "co_qualname", code.co_name).replace(".<locals>", "")
    file = code.co_filename if code.co_filename.startswith("<") else os.path.abspath(code.co_filename)
    return {"name": name, "file": file, "line": line or code.co_firstlineno, "start": code.co_firstlineno}

@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_call():
    global last
    if not hasattr(signal, "setitimer"):
        yield
        return
    last = cpu = time.process_time()
    wall = time.perf_counter()
    signal.signal(signal.SIGPROF, sample)
    signal.setitimer(signal.ITIMER_PROF, PERIOD, PERIOD)
    yield
    signal.setitimer(signal.ITIMER_PROF, 0)
    busy = (time.process_time() - cpu) / (time.perf_counter() - wall)
    stacks = [
        {"frames": [described(*frame) for frame in reversed(stack)], "count": spent / (2 * PERIOD)}
        for stack, spent in seconds.items()
    ]
    with open(path, "w") as file:
        json.dump({"stacks": stacks, "busy": busy}, file)
`

interface PluginNote {
  id?: string
  isBenchmark?: boolean
  outcome?: 'passed' | 'failed' | 'skipped'
  endedAt?: number
  isTimeSet?: boolean
}

const TESTS: Target = { id: 'pytest', name: '', symbol: '', group: 'tests' }

export const pytestBenchmark: Harness = {
  name: 'pytest-benchmark',
  formats: [format.name],
  roundMs: 30,
  recognises: (words) => calls(words, 'pytest'),
  writesTo: (_, words) => flagValue(words, '--benchmark-json') !== undefined,
  filter: (ids) => anyOf(ids.map((id) => id.split('::').at(-1)!)),
  reporting: (words, folder) => [
    ...withoutFlags(words, '--benchmark-json'),
    `--benchmark-json=${join(folder, 'benchmarks.json')}`,
  ],
  isBenchmarkFile: ({ path, text }) =>
    basename(path) === 'conftest.py' || (path.endsWith('.py') && BENCHMARK.test(text)),
  defines: ({ path }, { name }) => `/${path}`.endsWith(`/${name.split('::')[0]}`),

  async build(words, shell) {
    const exchange = new Exchange<PluginNote>(shell.newFolder())
    writeFileSync(exchange.path('deltagate_plugin.py'), PLUGIN)
    writeFileSync(exchange.path('deltagate_sampler.py'), SAMPLER)
    const pytest = (job: object, flags: string[], runner: Shell): Promise<Execution> => {
      const PYTHONPATH = [runner.env.PYTHONPATH, exchange.folder].filter(Boolean).join(delimiter)
      const userWords = withoutFlags(words, '--benchmark-json', ...JUNIT_FLAGS)
      return runner.execute([...userWords, '-p', 'deltagate_plugin', ...flags], {
        env: { ...exchange.begin(job), PYTHONPATH },
      })
    }

    const listing = await pytest({}, ['--collect-only', '--quiet'], shell)
    if (listing.failure) throw new BrokenBuild(listing.failure)
    const listed = exchange.notes()
    const targets = listed.flatMap(({ id, isBenchmark }) => (isBenchmark ? targetOf(id!) : []))
    if (targets.length === 0) return undefined
    const isTimeSet = listed.some((note) => note.isTimeSet) || flagValue(words, '--benchmark-max-time') !== undefined

    async function runTests(runner: Shell): Promise<HarnessResults> {
      const execution = await pytest({ only: 'tests' }, [`--junitxml=${exchange.path('results')}`], runner)
      const isListed = ({ status }: Case): boolean =>
        status === 'fail' || flagValue(words, ...JUNIT_FLAGS) !== undefined
      return resultsOf(runIn(exchange.results(), junit.name), execution, (item) => ({
        target: isListed(item) ? TESTS : undefined,
      }))
    }

    return {
      targets,
      tests: listed.some(({ isBenchmark }) => isBenchmark === false) ? [TESTS] : [],
      isTimeSet,
      startMs: listing.ms,
      async run(some, { ms }, runner) {
        if (some[0]!.group === TESTS.group) return runTests(runner)
        const job = { only: some.map(({ name }) => name), seconds: isTimeSet ? undefined : ms / 1000 }
        const execution = await pytest(job, [`--benchmark-json=${exchange.path('results')}`], runner)
        const notes = new Map(exchange.notes().flatMap((note) => (note.id ? [[portable(note.id), note] as const] : [])))
        const run = runIn(exchange.results(), format.name)
        const cases = Array.from(notes, ([id, { outcome }]): Case | undefined => {
          if (outcome === 'passed') return run.cases.find((item) => item.id === id)
          return { id, status: outcome === 'failed' ? 'fail' : 'skip' }
        })
        return resultsOf({ ...run, cases: cases.filter((item) => item !== undefined) }, execution, ({ id }) => ({
          target: some.find((target) => target.id === id),
          endedAt: notes.get(id)!.endedAt,
        }))
      },
      async profile({ name }, { ms }, runner) {
        const profile = exchange.path('profile')
        const execution = await pytest(
          { only: [name], seconds: ms / 1000, profile },
          ['-p', 'deltagate_sampler'],
          runner,
        )
        return JSON.parse(profileAt(profile, execution).toString()) as Samples
      },
    }
  },
}

function targetOf(name: string): Target {
  return { id: portable(name), name, symbol: name.replace(/\[.*/s, '').split('::').at(-1)!, group: '' }
}
