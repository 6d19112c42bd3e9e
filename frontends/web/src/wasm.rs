//! What `page/hosts/worker.js` calls. Everything crosses as JSON text.

use std::sync::OnceLock;

use js_sys::Function;
use qipan_core::Stop;
use qipan_session::{Registry, Worker};
use serde::Serialize;
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};

use crate::desk::Desk;
use crate::thinking::think;

static REGISTRY: OnceLock<Registry> = OnceLock::new();

/// Gives the page its games. The program's `main`, which runs as the module starts, calls this.
pub fn offer(registry: Registry) {
    REGISTRY.get_or_init(|| registry);
}

/// Each of the page's two workers has one: the first keeps the desk, and the second thinks.
#[wasm_bindgen]
struct Host {
    desk: Desk,
    worker: Worker,
}

#[expect(unreachable_pub, reason = "only `pub` methods are exported to JavaScript")]
#[wasm_bindgen]
impl Host {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32) -> Result<Host, JsError> {
        let registry = REGISTRY.get().ok_or_else(|| JsError::new("main offered no games"))?;
        Ok(Host { desk: Desk::new(registry, seed.into()), worker: Worker::new(registry) })
    }

    pub fn ask(&mut self, message: &str) -> String {
        self.desk.ask(message)
    }

    pub fn hear(&mut self, news: &str) -> Result<String, JsError> {
        Ok(self.desk.hear(serde_json::from_str(news)?))
    }

    pub fn job(&self) -> Option<String> {
        self.desk.job().map(spell)
    }

    /// A busy worker hears no messages, so this is stopped by ending the worker.
    pub fn think(&mut self, job: &str, progress: &Function) -> Result<String, JsError> {
        let mut report = |news| drop(progress.call1(&JsValue::NULL, &spell(&news).into()));
        let job = serde_json::from_str(job)?;
        Ok(spell(&think(&mut self.worker, job, Stop::default(), &mut report)))
    }
}

fn spell(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("jobs and their news are plain data")
}
