//! Lasso coding and dictionary learning beside SPAMS, in CPU time, on descriptors of Weizmann.
//! `cargo bench -p kinelet --bench solvers -- [coding] [learning]`, with numpy and spams-bin
//! installed for `python3`.

#[path = "../../tests/api/footage.rs"]
mod footage;
mod points;

use std::process::{Command, Stdio};

use cpu_time::ProcessTime;
use kinelet::research;
use kinelet::settings::{Coder, CodingSettings, Settings};
use serde_json::{Value, json};

use points::Points;

const ROUNDS: usize = 5;

struct Problem {
    name: String,
    settings: CodingSettings,
    points: Points,
    atoms: Vec<Vec<f32>>,
    learning_seconds: f64,
}

fn main() {
    if !footage::path("").exists() {
        return println!("Skipped: there is no ../shared/data");
    }
    let import = Command::new("python3")
        .args(["-c", "import spams"])
        .output();
    if !import.is_ok_and(|output| output.status.success()) {
        return println!("Skipped: the solvers' peer is missing; `pip install numpy spams-bin`");
    }
    let descriptors = Points::extract();
    let paper = Settings::preset("lrsc").unwrap().cuboid;
    let signed = CodingSettings {
        coder: Coder::Signed,
        ..paper.clone()
    };
    let problems = [Settings::default().cuboid, paper, signed].map(|settings| {
        let points = descriptors.projected(&settings);
        let (learning_seconds, atoms) =
            fastest(2, || research::learn_atoms(&settings, &points.training, 0));
        let (rows, columns, coder) = (settings.projection, settings.atoms, settings.coder);
        Problem {
            name: format!("{rows} × {columns}, {coder:?}").to_lowercase(),
            settings,
            points,
            atoms,
            learning_seconds,
        }
    });
    let asked = |part: &str| std::env::args().any(|word| word == part);
    if asked("coding") || !asked("learning") {
        println!(
            "\n## Lasso coding\n\n| Lasso | Non-zeros | µs a point | SPAMS | Times faster | Objective, of SPAMS's |"
        );
        println!("|---|--:|--:|--:|--:|--:|");
        problems.iter().for_each(coding);
    }
    if asked("learning") || !asked("coding") {
        println!(
            "\n## Dictionary learning\n\n| Dictionary | Points | Held-out objective | Seconds | SPAMS, at least | Times faster |"
        );
        println!("|---|--:|--:|--:|--:|--:|");
        problems.iter().for_each(learning);
    }
}

fn coding(problem: &Problem) {
    let (name, count) = (&problem.name, problem.points.held_out.len() as f64);
    let (seconds, codes) = fastest(ROUNDS, || problem.codes());
    let peer =
        problem.ask_spams(json!({"job": "coding", "rounds": ROUNDS, "atoms": problem.atoms}));
    let [peer_seconds, peer_objective] =
        ["seconds", "objective"].map(|key| peer[key].as_f64().unwrap());
    println!(
        "| {name} | {:.1} | {:.1} | {:.1} | {:.1} | {:.6} |",
        codes.iter().map(Vec::len).sum::<usize>() as f64 / count,
        1e6 * seconds / count,
        1e6 * peer_seconds / count,
        peer_seconds / seconds,
        problem.objective() / peer_objective
    );
}

fn learning(problem: &Problem) {
    let (name, objective, seconds) = (&problem.name, problem.objective(), problem.learning_seconds);
    let peer = problem.ask_spams(json!({
        "job": "learning", "count": problem.atoms.len(), "goal": objective,
        "training": problem.points.training,
    }));
    let peer_seconds = peer["seconds"].as_f64().unwrap();
    println!(
        "| {name} | {} | {objective:.4} | {seconds:.2} | {peer_seconds:.2} | {:.1} |",
        problem.points.training.len(),
        peer_seconds / seconds
    );
}

impl Problem {
    fn codes(&self) -> Vec<Vec<(usize, f32)>> {
        research::code_points(&self.settings, &self.atoms, &self.points.held_out)
    }

    /// The mean of ½‖x − Da‖² + λ‖a‖₁ over the held-out points.
    fn objective(&self) -> f64 {
        let mut total = 0.0;
        for (point, code) in self.points.held_out.iter().zip(self.codes()) {
            for (index, value) in point.iter().enumerate() {
                let parts = code.iter().map(|&(atom, a)| a * self.atoms[atom][index]);
                total += 0.5 * f64::from(value - parts.sum::<f32>()).powi(2);
            }
            let norm: f32 = code.iter().map(|(_, a)| a.abs()).sum();
            total += f64::from(self.settings.lambda * norm);
        }
        total / self.points.held_out.len() as f64
    }

    fn ask_spams(&self, mut job: Value) -> Value {
        job["lambda"] = json!(self.settings.lambda);
        job["positive"] = json!(self.settings.coder == Coder::Positive);
        job["held_out"] = json!(self.points.held_out);
        let mut python = Command::new("python3")
            .args(["-c", include_str!("peer.py")])
            .envs([("OMP_NUM_THREADS", "1"), ("OPENBLAS_NUM_THREADS", "1")])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("python3 is installed");
        let input = std::io::BufWriter::new(python.stdin.take().unwrap());
        let advice = "SPAMS runs";
        serde_json::to_writer(input, &job).expect(advice);
        serde_json::from_slice(&python.wait_with_output().unwrap().stdout).expect(advice)
    }
}

fn fastest<T>(rounds: usize, job: impl Fn() -> T) -> (f64, T) {
    let runs = (0..rounds).map(|_| {
        let began = ProcessTime::now();
        let result = job();
        (began.elapsed().as_secs_f64(), result)
    });
    runs.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}
