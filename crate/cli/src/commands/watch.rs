use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use crate::network::{Name, Node};
use crate::video::{Source, Trust};
use crate::watching::{AnnotatedCopy, Arrival, Exec, Feed, Stop, Watcher, check_one_scene};
use anyhow::{Result, ensure};
use clap::Args;
use kinelet::Options;

use super::arguments::{Live, ModelChoice, Printing, split_names};
use super::mqtt::Mqtt;
use super::write_event;

const MAX_SOURCES: usize = 64;

/// Print each action in a video or before a camera, as it starts and as it ends
#[derive(Args)]
pub struct Watch {
    /// A video file, - for standard input, a V4L2 device or an address such as rtsp://...
    /// env:NAME is the address in that environment variable, where other users cannot see it.
    /// Several are views of one scene, and are fused
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<OsString>,
    #[command(flatten)]
    model: ModelChoice,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    options: Live,
    /// Which of the model's views each source shows, or one for all
    #[arg(long, value_name = "NAME,...")]
    view: Vec<String>,
    /// Follow up to this many people, each with their own events. With 1, only the main person counts
    #[arg(long, value_name = "N", default_value_t = 1)]
    people: u32,
    /// Treat a file or standard input as a camera: go in real time, and drop frames if need be
    #[arg(long)]
    live: bool,
    /// Fuse the files even if they do not seem to show one scene
    #[arg(long)]
    fuse: bool,
    /// Trust the cameras' certificates if one in this file signed them
    #[arg(long, value_name = "FILE.pem")]
    camera_ca: Option<PathBuf>,
    /// Do not check the cameras' certificates, which lets others on the network pose as them
    #[arg(long, conflicts_with = "camera_ca")]
    camera_insecure: bool,
    /// Also write the video in grey, with its interest points and actions drawn on
    #[arg(long, value_name = "COPY.mp4")]
    annotate: Option<PathBuf>,
    /// Run this shell command for each action. It gets the event in the environment variables
    /// KINELET_LABEL, KINELET_SCORE, KINELET_START, KINELET_AT and KINELET_PERSON
    #[arg(long, value_name = "COMMAND")]
    exec: Option<OsString>,
    /// Publish events and scores to this broker: mqtt[s]://[USER@]HOST[:PORT]
    #[arg(
        long,
        value_name = "BROKER",
        requires = "name",
        help_heading = "Camera network"
    )]
    mqtt: Option<String>,
    /// This node's name in its room
    #[arg(long, requires = "mqtt", help_heading = "Camera network")]
    name: Option<Name>,
    #[command(flatten, next_help_heading = "Camera network")]
    network: Mqtt,
}

/// Everywhere that results go.
struct Outlets<W> {
    out: W,
    printing: Printing,
    copy: Option<AnnotatedCopy>,
    node: Option<Node>,
    exec: Option<Exec>,
}

impl Watch {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let trust = match self.camera_ca {
            Some(file) => Trust::Authority(file),
            None if self.camera_insecure => Trust::Anyone,
            None => Trust::System,
        };
        let sources = self
            .sources
            .into_iter()
            .map(|typed| Source::parse(typed, &trust));
        let sources = sources.collect::<Result<Vec<_>>>()?;
        let model = self.model.load()?;
        let views = split_names(&self.view, &Vec::from_iter(model.views()));
        ensure!(
            sources.len() <= MAX_SOURCES,
            "one process watches up to {MAX_SOURCES} sources. Run several, with --mqtt and a hub"
        );
        ensure!(
            self.annotate.is_none() || sources.len() == 1,
            "--annotate copies one video. Give one source"
        );
        ensure!(
            self.name != Some(Name::hub()),
            "the name hub is the hub's. Choose another"
        );
        ensure!(
            views.len() < 2 || views.len() == sources.len(),
            "give --view one name, or one for each source"
        );
        ensure!(
            self.people == 1 || sources.len() == 1,
            "several sources are fused into the account of one person. With --people, give one source"
        );
        if !self.fuse && views.len() < 2 {
            check_one_scene(&model, &sources)?;
        }
        let mut views = views.into_iter().cycle();
        let options = sources.iter().map(|_| Options {
            view: views.next(),
            people: self.people,
            ..self.options.options(&model)
        });
        let mut watcher = Watcher::new(&model, &options.collect::<Vec<_>>())?;
        let copy = self
            .annotate
            .as_deref()
            .map(AnnotatedCopy::new)
            .transpose()?;
        let node = (self.mqtt.zip(self.name))
            .map(|(broker, name)| {
                Node::join(self.network.membership(&broker, name)?, model.actions())
            })
            .transpose()?;

        let mut feed = Feed::open(&sources, self.live || node.is_some(), &Stop::on_signal()?)?;
        let mut outlets = Outlets {
            out,
            exec: self.exec.map(|line| Exec::new(line, self.printing.json)),
            printing: self.printing,
            copy,
            node,
        };
        let watched = feed.try_for_each(|arrival| outlets.take(arrival?, &mut watcher));
        drop(feed);
        // An action that has started is ended even if the video breaks off.
        watcher.flush();
        let printed = outlets.tell(&mut watcher);
        let copied = outlets.copy.map_or(Ok(()), |mut copy| copy.finish());
        let left = outlets.node.map_or(Ok(()), Node::leave);
        if let Some(exec) = outlets.exec {
            exec.finish();
        }
        copied.and(watched).and(left).and(printed)
    }
}

impl<W: Write> Outlets<W> {
    fn take(&mut self, arrival: Arrival, watcher: &mut Watcher) -> Result<()> {
        self.node.as_mut().map_or(Ok(()), Node::attend)?;
        match arrival {
            Arrival::Nothing => {}
            Arrival::Pause(source) => watcher.pause(source),
            Arrival::Frame(shot) => {
                if let (Some(reading), Some(node)) = (watcher.push(&shot)?, &mut self.node) {
                    node.scores(shot.source, reading);
                }
                if let Some(copy) = &mut self.copy {
                    copy.push(
                        &shot.grey,
                        shot.grey.seconds - shot.lead,
                        watcher.recognizer(shot.source),
                    )?;
                }
            }
        }
        self.tell(watcher)
    }

    fn tell(&mut self, watcher: &mut Watcher) -> Result<()> {
        let events = watcher.events();
        if let Some(node) = &mut self.node {
            events.iter().for_each(|event| node.event(event));
        }
        if let Some(exec) = &self.exec {
            events.iter().for_each(|event| exec.event(event));
        }
        (events.iter()).try_for_each(|event| write_event(&mut self.out, event, &self.printing))
    }
}
