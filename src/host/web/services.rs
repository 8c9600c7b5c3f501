//! Carrying out an app's effects in a browser.

use anyhow::{Result, anyhow};
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, HtmlElement, OscillatorType};

use super::downloads::Downloads;
use super::recovery::Recovery;
use super::{clipboard, dom};
use crate::app::{App, Effect, Host};
use crate::capture::Style;
use crate::content::Message;
use crate::host::exports::Exports;
use crate::script::Output;

pub struct Services {
    pub exports: Exports<Downloads>,
    pub recovery: Recovery,
    speaker: Option<AudioContext>,
}

impl Services {
    pub fn new(recovery: Recovery) -> Self {
        let style = Style { scale: 2, glass: crate::gfx::Glass::Plain };
        Self { exports: Exports::new(Downloads::default(), style), recovery, speaker: None }
    }

    /// Has the frame say so if work is not being kept.
    pub fn report_keeping(&self, has_fitted: bool, app: &mut App) {
        let cause = match self.recovery.is_refused() {
            true => Some("storage-refused"),
            false => (!has_fitted).then_some("storage-full"),
        };
        let cause = cause.map(|id| anyhow!(app.context().say(&Message::new(id))));
        app.autosaved(cause.map_or(Ok(()), Err));
    }

    fn beep(&mut self) -> Result<(), JsValue> {
        let speaker = self.speaker.take().map_or_else(AudioContext::new, Ok)?;
        let speaker = self.speaker.insert(speaker);
        let (tone, volume) = (speaker.create_oscillator()?, speaker.create_gain()?);
        tone.set_type(OscillatorType::Square);
        tone.frequency().set_value(880.0);
        volume.gain().set_value(0.03);
        tone.connect_with_audio_node(&volume)?.connect_with_audio_node(&speaker.destination())?;
        tone.start()?;
        tone.stop_with_when(speaker.current_time() + 0.08)
    }
}

fn toggle_full_screen(app: &mut App) {
    let document = dom::document();
    if document.fullscreen_element().is_some() {
        document.exit_fullscreen();
    } else if !document.fullscreen_enabled()
        || document.document_element().is_none_or(|page| page.request_fullscreen().is_err())
    {
        app.notify(Message::new("no-full-screen"));
    }
}

impl Host for Services {
    fn carry_out(&mut self, effect: Effect, app: &mut App) -> Result<()> {
        let Some(effect) = self.exports.carry_out(effect, app)? else { return Ok(()) };
        match effect {
            Effect::Bell => _ = self.beep(),
            Effect::ToggleFullScreen => toggle_full_screen(app),
            Effect::Report(error) => dom::log(&format!("{error:#}")),
            Effect::Log(fault) => dom::log(&fault),
            Effect::Copy(text) => clipboard::copy(text),
            Effect::Paste(pasting) => clipboard::paste(pasting),
            Effect::ChooseFile => dom::element::<HtmlElement>("chooser").click(),
            Effect::Autosave { works, recovered } => {
                let has_fitted = self.recovery.write(works, recovered);
                self.report_keeping(has_fitted, app);
            }
            Effect::Recover => app.recover(self.recovery.read_orphans("", app.workspace())),
            Effect::ListRecovery => {
                app.ask_before_deleting(&self.recovery.read_orphans("", app.workspace()))
            }
            Effect::DeleteRecovery => self.recovery.delete_orphans(),
            // A page keeps no record of its visitors, and the others were exports.
            _ => {}
        }
        Ok(())
    }

    fn output(&mut self, output: &Output, app: &mut App) -> Result<()> {
        self.exports.output(output, app)
    }

    fn follow(&mut self, app: &mut App, scripted: bool) {
        self.exports.follow(app, scripted);
    }
}
