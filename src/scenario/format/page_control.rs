//! The parts of the page that a lesson can show or hide, with its key `controls`.

use super::keywords::keywords;

keywords! {
    pub enum PageControl, label;

    Load = "load", PageControlLoad;
    Run = "run", PageControlRun;
    Activate = "activate", PageControlActivate;
    Errors = "errors", PageControlErrors;
    Settings = "settings", PageControlSettings;
    Manage = "manage", PageControlManage;
    Requests = "requests", PageControlRequests;
    Clock = "clock", PageControlClock;
    Model = "model", PageControlModel;
    Monitor = "monitor", PageControlMonitor;
    Chains = "chains", PageControlChains;
    Query = "query", PageControlQuery;
    WhatIf = "what-if", PageControlWhatIf;
    Text = "text", PageControlText;
}
