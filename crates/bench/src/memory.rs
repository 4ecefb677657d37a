//! A process's resident memory, from Linux. On a software driver that includes all GPU data.

use anyhow::{Context, Result};

pub fn resident_mib() -> Result<f64> {
    status(std::process::id(), "VmRSS:")
}

pub fn peak_mib(process: u32) -> Result<f64> {
    status(process, "VmHWM:")
}

fn status(process: u32, field: &str) -> Result<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).context("memory is read from /proc")?;
    let kib = status.split_whitespace().skip_while(|word| *word != field).nth(1);
    Ok(kib.with_context(|| format!("/proc has no {field}"))?.parse::<f64>()? / 1024.0)
}
