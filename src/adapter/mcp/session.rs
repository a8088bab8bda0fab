//! The messages that set up an HTTP session, kept so that an expired one can be replaced.

use super::message::Message;

#[derive(Default)]
pub struct SessionSetup(indexmap::IndexMap<String, Message>);

impl SessionSetup {
    /// Records `message` if it changes the state of the session.
    pub fn record_request(&mut self, message: &Message) {
        let get_uri = || message.params().get::<String>("uri").unwrap_or_default();
        let key = match message.method.as_str() {
            "initialize" => {
                self.0.clear();
                message.method.clone()
            }
            "notifications/initialized" | "logging/setLevel" => message.method.clone(),
            "resources/subscribe" => format!("resources/subscribe {}", get_uri()),
            "resources/unsubscribe" => {
                self.0.shift_remove(&format!("resources/subscribe {}", get_uri()));
                return;
            }
            _ => return,
        };
        self.0.insert(key, message.clone());
    }

    /// In the order that the client first sent them.
    pub fn list_messages(&self) -> Vec<Message> {
        self.0.values().cloned().collect()
    }
}
