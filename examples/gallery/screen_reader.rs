//! Reads the gallery's real window over AT-SPI, as Orca does, on an X server and buses of the test's own.

#[allow(dead_code, reason = "the toolkit's own window tests use the rest")]
#[path = "../../crates/thumbtack/tests/suite/desktop.rs"]
mod desktop;

use std::{
    env,
    error::Error,
    ffi::OsStr,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use clap::Parser;
use desktop::{Desktop, PATIENCE, Process};
use zbus::{
    Connection,
    export::serde::{Serialize, de::DeserializeOwned},
    zvariant::{DynamicType, OwnedObjectPath, OwnedValue, Type, Value},
};

use crate::{Arguments, show};

const IS_APP: &str = "THUMBTACK_TEST_IS_APP";
const ACCESSIBLE: &str = "org.a11y.atspi.Accessible";
const PROPERTIES: &str = "org.freedesktop.DBus.Properties";
// From AT-SPI's `AtspiRole` and `AtspiStateType`.
const CHECK_BOX: u32 = 7;
const FRAME: u32 = 23;
const PROGRESS_BAR: u32 = 42;
const BUTTON: u32 = 43;
const RADIO_BUTTON: u32 = 44;
const SLIDER: u32 = 51;
const SPIN_BUTTON: u32 = 52;
const CHECKED: u32 = 1 << 4;

/// A name on a bus, and a path there.
type Object = (String, OwnedObjectPath);

fn object(name: &str, path: &str) -> zbus::Result<Object> {
    Ok((name.into(), path.try_into()?))
}

struct Bus(Connection);

impl Bus {
    fn connect(address: &str) -> zbus::Result<Self> {
        pollster::block_on(zbus::connection::Builder::address(address)?.method_timeout(PATIENCE).build()).map(Self)
    }

    fn call<R: DeserializeOwned + Type>(
        &self,
        (name, path): &Object,
        interface: &str,
        method: &str,
        arguments: impl Serialize + DynamicType,
    ) -> zbus::Result<R> {
        let reply = self.0.call_method(Some(name.as_str()), path, Some(interface), method, &arguments);
        pollster::block_on(reply)?.body().deserialize()
    }

    fn property(&self, object: &Object, interface: &str, name: &str) -> zbus::Result<OwnedValue> {
        self.call(object, PROPERTIES, "Get", (interface, name))
    }

    /// The first thing on the desktop that has this role and name.
    fn search(&self, role: u32, name: &str) -> zbus::Result<Option<Object>> {
        let mut waiting = vec![object("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")?];
        while let Some(next) = waiting.pop() {
            if self.call::<u32>(&next, ACCESSIBLE, "GetRole", ())? == role
                && String::try_from(self.property(&next, ACCESSIBLE, "Name")?)? == name
            {
                return Ok(Some(next));
            }
            waiting.extend(self.call::<Vec<Object>>(&next, ACCESSIBLE, "GetChildren", ())?.into_iter().rev());
        }
        Ok(None)
    }

    fn find(&self, role: u32, name: &str) -> Result<Object, String> {
        eventually(&format!("there is no {name:?} of role {role}"), || self.search(role, name))
    }

    fn is_checked(&self, object: &Object) -> zbus::Result<bool> {
        Ok(self.call::<Vec<u32>>(object, ACCESSIBLE, "GetState", ())?[0] & CHECKED != 0)
    }
}

/// Tries until there is an answer, as the app publishes its tree in its own time.
fn eventually<T>(fault: &str, mut attempt: impl FnMut() -> zbus::Result<Option<T>>) -> Result<T, String> {
    let start = Instant::now();
    loop {
        match attempt() {
            Ok(Some(answer)) => return Ok(answer),
            last if start.elapsed() > PATIENCE => return Err(format!("{fault} (error: {:?})", last.err())),
            _ => thread::sleep(Duration::from_millis(50)),
        }
    }
}

/// A command that knows nothing of the user's own session or settings.
fn command_on(desktop: &Desktop, program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for name in ["DBUS_SESSION_BUS_ADDRESS", "AT_SPI_BUS_ADDRESS", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(name);
    }
    command.env("DISPLAY", &desktop.display).env("XDG_RUNTIME_DIR", desktop.folder.path());
    command.env("GSETTINGS_BACKEND", "memory");
    command
}

/// A session bus that can start AT-SPI and nothing else, and its address. AT-SPI's daemons end with it.
fn start_session(desktop: &Desktop) -> Result<(Process, String), Box<dyn Error>> {
    let (folder, needs) = (desktop.folder.path(), "this test needs dbus and at-spi2-core, which scripts/test installs");
    let service = "/usr/share/dbus-1/services/org.a11y.Bus.service";
    std::fs::copy(service, folder.join("org.a11y.Bus.service")).map_err(|_| needs)?;
    let config = format!(
        r#"<busconfig><type>session</type><listen>unix:dir={0}</listen><servicedir>{0}</servicedir>
        <policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>
        </busconfig>"#,
        folder.display()
    );
    std::fs::write(folder.join("bus.conf"), config)?;
    let mut daemon = command_on(desktop, "dbus-daemon");
    daemon.args(["--nofork", "--print-address", "--config-file"]).arg(folder.join("bus.conf"));
    let mut daemon = Process(daemon.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().map_err(|_| needs)?);
    let mut address = String::new();
    BufReader::new(daemon.0.stdout.as_mut().ok_or(needs)?).read_line(&mut address)?;
    Ok((daemon, address.trim().into()))
}

#[test]
fn a_screen_reader_finds_the_controls_and_works_them() -> Result<(), Box<dyn Error>> {
    if env::var_os(IS_APP).is_some() {
        return show(Arguments::parse_from(["gallery", "--page", "controls"]));
    }
    let desktop = Desktop::start();
    let (_daemon, address) = start_session(&desktop)?;
    let mut app = command_on(&desktop, env::current_exe()?);
    app.args(["--exact", thread::current().name().unwrap_or_default(), "--nocapture"]).stdout(Stdio::null());
    let _app = Process(app.env(IS_APP, "1").env("DBUS_SESSION_BUS_ADDRESS", &address).spawn()?);

    let (session, launcher) = (Bus::connect(&address)?, object("org.a11y.Bus", "/org/a11y/bus")?);
    let bus = Bus::connect(&session.call::<String>(&launcher, "org.a11y.Bus", "GetAddress", ())?)?;
    session.call::<()>(&launcher, PROPERTIES, "Set", ("org.a11y.Status", "IsEnabled", Value::from(true)))?;

    bus.find(FRAME, "Thumbtack gallery")?;
    // AccessKit leaves out what is scrolled well out of view, and the test's screen is small.
    let resize = ["search", "--name", "^Thumbtack gallery$", "windowsize", "1200", "1000"];
    assert!(command_on(&desktop, "xdotool").args(resize).status()?.success());
    bus.find(BUTTON, "Search")?;
    bus.find(SPIN_BUTTON, "Amount")?;
    assert!(bus.is_checked(&bus.find(RADIO_BUTTON, "Medium")?)?);

    let rulers = bus.find(CHECK_BOX, "Show rulers")?;
    assert!(!bus.is_checked(&rulers)?);
    assert!(bus.call::<bool>(&rulers, "org.a11y.atspi.Action", "DoAction", 0)?);
    eventually("the action ticks nothing", || Ok(bus.is_checked(&rulers)?.then_some(())))?;

    // A real click, where the reader says that it is.
    let (x, y, width, height): (i32, i32, i32, i32) =
        bus.call(&rulers, "org.a11y.atspi.Component", "GetExtents", 0_u32)?;
    let (x, y) = ((x + width / 2).to_string(), (y + height / 2).to_string());
    assert!(command_on(&desktop, "xdotool").args(["mousemove", &x, &y, "click", "1"]).status()?.success());
    eventually("the click misses", || Ok((!bus.is_checked(&rulers)?).then_some(())))?;

    // The page makes its progress bar follow its slider.
    let (slider, bar, value) = (bus.find(SLIDER, "Amount")?, bus.find(PROGRESS_BAR, "Amount")?, "org.a11y.atspi.Value");
    let number = |object, name| zbus::Result::Ok(f64::try_from(bus.property(object, value, name)?)?);
    assert_eq!(number(&slider, "CurrentValue")?, 64.0);
    bus.call::<()>(&slider, PROPERTIES, "Set", (value, "CurrentValue", Value::from(25.0)))?;
    let follows = || Ok((number(&bar, "CurrentValue")? / number(&bar, "MaximumValue")? == 0.25).then_some(()));
    Ok(eventually("the bar does not follow the slider", follows)?)
}
