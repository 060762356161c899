//! Sends each event to the controls, to the board or to a key's action. Places are in pixels.

use egui::{Event, Modifiers, MouseWheelUnit, PointerButton, Pos2, pos2, vec2};
use macroquad::math::Vec2;
use macroquad::miniquad::{KeyCode, KeyMods, MouseButton};

use super::action::{self, Action, Panel, SystemRequest};
use super::gestures::Gesture;
use super::pointer::{BoardInput, PointerTool};
use super::widgets::{Arrows, Control};
use super::{Facts, Interface};
use crate::store::library;
use crate::ui::input::{Chord, InputEvent};
use crate::ui::toolkit::keys;

/// A second click within this many seconds and points of one that changed the screen is dropped.
const DOUBLE_CLICK: (f64, f32) = (0.5, 24.0);
/// In points: how far a finger may stray in a tap, and how far a notch of the wheel scrolls.
const TAP_SLACK: f32 = 8.0;
const NOTCH: f32 = 80.0;
/// A swipe goes on after the finger has lifted, and slows by a factor of e in this many seconds.
const COASTING_SECONDS: f32 = 0.3;

/// What the button or the finger that is down is doing.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Grip {
    #[default]
    None,
    Controls,
    /// A finger was last here, at this time.
    Scrolling(Vec2, f64),
}

/// A press of a button or a finger, which the next may make a double click.
pub struct Click {
    at: Vec2,
    target: Target,
    /// When its effect was first drawn.
    pub drawn_at: Option<f64>,
}

/// The panel and the control that a click at some place would act on.
#[derive(PartialEq)]
struct Target {
    panel: Option<Panel>,
    /// The name of a control, or `None` for the board or the bare part of a card.
    control: Option<String>,
}

impl Interface {
    pub fn handle(&mut self, event: InputEvent, facts: &Facts) {
        self.input_at = self.now();
        if !matches!(event, InputEvent::Pointer(_)) {
            self.settle(facts);
        }
        match event {
            InputEvent::Pressed { chord, repeated, modifiers } => {
                self.press_key(chord, repeated, modifiers, facts)
            }
            InputEvent::Down { button, at, shifted } => {
                self.is_touched = false;
                let tool = match button {
                    MouseButton::Left if shifted => PointerTool::Select,
                    MouseButton::Left if self.has_tools => self.pointer.tool,
                    MouseButton::Right if self.has_tools => PointerTool::Erase,
                    _ => PointerTool::Pan,
                };
                if button == MouseButton::Left || !self.is_over_controls(at) {
                    self.press(tool, at, facts);
                }
            }
            InputEvent::Up => self.release(facts),
            InputEvent::Pointer(at) => self.move_to(at),
            InputEvent::Wheel(turn) => {
                let notches = turn / self.conventions.wheel_notch;
                match self.pointer.place {
                    _ if self.panel.is_some() => self.scroll(NOTCH * notches),
                    Some(at) => self.act_on_board(BoardInput::Zoom(
                        1.25f64.powf(notches.clamp(-1.0, 1.0).into()),
                        at,
                    )),
                    None => {}
                }
            }
            InputEvent::Touch { phase, finger, at } => {
                self.is_touched = true;
                self.is_keyed = false;
                if phase == macroquad::miniquad::TouchPhase::Started {
                    self.coasting = 0.0;
                }
                if let Some(gesture) =
                    self.gestures.follow(phase, finger, at, TAP_SLACK * self.scale())
                {
                    self.follow_gesture(gesture, facts);
                }
            }
        }
    }

    fn in_points(&self, at: Vec2) -> Pos2 {
        pos2(at.x, at.y) / self.scale()
    }

    pub(super) fn is_over_controls(&self, at: Vec2) -> bool {
        self.cards.iter().any(|card| card.contains(self.in_points(at)))
    }

    fn act_on_board(&mut self, input: BoardInput) {
        self.actions.push_back(Action::Board(input));
    }

    fn scroll(&mut self, points: f32) {
        self.events.push(Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta: vec2(0.0, points),
            modifiers: Modifiers::NONE,
        });
    }

    fn move_to(&mut self, at: Vec2) {
        // Only the last place counts, and nothing takes them while the interface is hidden.
        self.events.pop_if(|it| matches!(it, Event::PointerMoved(_)));
        self.events.push(Event::PointerMoved(self.in_points(at)));
        self.act_on_board(BoardInput::Move(at));
    }

    fn click(&mut self, at: Vec2, pressed: bool, facts: &Facts) {
        let pos = self.in_points(at);
        let button = PointerButton::Primary;
        self.events.push(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        self.pass(facts);
    }

    fn target_at(&self, at: Vec2) -> Target {
        let control = self.controls.iter().find(|it| it.is_hit_at([at.x, at.y]));
        Target { panel: self.panel, control: control.map(|it| it.name.clone()) }
    }

    /// Whether this is the second half of a double click whose first half has put something else
    /// under the pointer, such as the answer to a question, or the board.
    fn is_stray_second_click(&self, at: Vec2) -> bool {
        self.last_click.as_ref().is_some_and(|first| {
            first.at.distance(at) < DOUBLE_CLICK.1 * self.scale()
                && first.drawn_at.is_none_or(|it| self.now() < it + DOUBLE_CLICK.0)
                && first.target != self.target_at(first.at)
        })
    }

    fn press(&mut self, tool: PointerTool, at: Vec2, facts: &Facts) {
        let was_shown = self.is_shown();
        self.wake();
        self.is_keyed = false;
        if self.is_stray_second_click(at) {
            return;
        }
        self.last_click = Some(Click { at, target: self.target_at(at), drawn_at: None });
        self.move_to(at);
        if was_shown && self.is_over_controls(at) {
            self.grip = Grip::Controls;
            // egui finds what is under the pointer before a pass.
            self.pass(facts);
            self.click(at, true, facts);
        } else if let Some(panel) = self.panel {
            self.actions.push_back(Action::Toggle(panel));
        } else {
            self.drop_focus();
            self.act_on_board(BoardInput::Press(tool, at));
        }
    }

    fn release(&mut self, facts: &Facts) {
        match std::mem::take(&mut self.grip) {
            Grip::Controls => {
                // A control acts on release.
                let pressed_at = self.last_click.as_mut().map(|click| {
                    click.drawn_at = None;
                    click.at
                });
                self.click(self.pointer.place.or(pressed_at).unwrap_or_default(), false, facts)
            }
            Grip::Scrolling(_, moved_at) if self.now() > moved_at + 0.1 => self.coasting = 0.0,
            Grip::Scrolling(..) => {}
            Grip::None => self.act_on_board(BoardInput::Release),
        }
    }

    fn follow_gesture(&mut self, gesture: Gesture, facts: &Facts) {
        let tool = if self.has_tools { self.pointer.tool } else { PointerTool::Pan };
        match (gesture, self.grip) {
            (Gesture::Tap(at), _) => {
                self.pointer.place = Some(at);
                self.press(tool, at, facts);
                self.release(facts);
            }
            // A swipe presses nothing. Only sideways does it move a slider.
            (Gesture::DragBegins(from, to), _)
                if self.is_over_controls(from)
                    && (to.y - from.y).abs() >= (to.x - from.x).abs() =>
            {
                self.move_to(from);
                self.grip = Grip::Scrolling(from, self.now());
                self.follow_gesture(Gesture::Drag(to), facts);
            }
            (Gesture::DragBegins(from, to), _) => {
                self.press(tool, from, facts);
                self.move_to(to);
            }
            (Gesture::Drag(to), Grip::Scrolling(before, moved_at)) => {
                let points = (to.y - before.y) / self.scale();
                self.scroll(points);
                self.coasting =
                    (points / (self.now() - moved_at).max(0.03) as f32).clamp(-3_000.0, 3_000.0);
                self.grip = Grip::Scrolling(to, self.now());
            }
            (Gesture::Drag(to), _) => self.move_to(to),
            (Gesture::DragEnds, _) => self.release(facts),
            (Gesture::Pinch(..), _) if self.panel.is_some() => {}
            (Gesture::Pinch(from, to, factor), _) => {
                self.act_on_board(BoardInput::Pinch(from, to, factor.into()))
            }
        }
        self.wake();
    }

    /// Lets a swipe go on for so many `seconds`.
    pub(super) fn coast(&mut self, seconds: f32) {
        if self.grip == Grip::None && self.coasting.abs() > 20.0 {
            self.scroll(self.coasting * seconds);
            self.coasting *= (-seconds / COASTING_SECONDS).exp();
        }
    }

    pub(super) fn drop_focus(&mut self) {
        for it in self.toolkit.iter() {
            it.context.memory_mut(egui::Memory::stop_text_input);
        }
        self.has_focus = false;
    }

    fn focused(&self) -> Option<&Control> {
        self.controls.iter().find(|it| it.has_focus())
    }

    fn has_field(&self) -> bool {
        self.focused().is_some_and(|it| it.is_field)
    }

    /// The press of Tab that a chord stands for. By itself, egui would take an arrow to whatever
    /// lies that way, in sight or not.
    fn tab_for(&self, chord: Chord, held: KeyMods) -> Option<Vec<Event>> {
        let Chord::Key(key) = chord else { return None };
        let shift = match (key, self.focused().map_or(Arrows::None, |it| it.arrows)) {
            (KeyCode::Tab, _) => held.shift,
            (_, Arrows::All) | (KeyCode::Left | KeyCode::Right, Arrows::Sideways) => return None,
            (KeyCode::Left | KeyCode::Up, _) => true,
            (KeyCode::Right | KeyCode::Down, _) => false,
            _ => return None,
        };
        Some(keys::events(Chord::Key(KeyCode::Tab), KeyMods { shift, ..KeyMods::default() }, false))
    }

    fn move_focus(&mut self, tab: Vec<Event>, facts: &Facts) {
        // egui also stops at cards, at scroll bars, and after the last control.
        for _ in 0..8 {
            self.events.extend(tab.clone());
            self.pass(facts);
            self.settle(facts);
            if self.focused().is_some() {
                break;
            }
        }
    }

    /// Gives the keyboard to the open panel's field, if it is a panel to type into.
    fn focus_field(&mut self, facts: &Facts) {
        if self.panel.is_some_and(Panel::has_field) && !self.has_field() {
            self.wants_focus = true;
            self.is_stale = true;
            self.settle(facts);
        }
    }

    fn press_key(&mut self, chord: Chord, repeated: bool, modifiers: KeyMods, facts: &Facts) {
        self.last_click = None;
        let is_typing = match chord {
            // On a control, Space uses it.
            Chord::Typed(' ') => self.focused().is_none(),
            Chord::Typed(_) | Chord::Key(KeyCode::Backspace | KeyCode::Delete) => true,
            Chord::Command(letter) => "acxzZy".contains(letter),
            Chord::Key(_) => false,
        };
        if is_typing {
            self.focus_field(facts);
        }
        let is_field = self.has_field();
        // What a finger types on the screen's own keyboard comes as keys too.
        (self.is_keyed, self.is_touched) =
            if is_field { (!self.is_touched, self.is_touched) } else { (true, false) };
        if chord == Chord::Key(KeyCode::Tab) {
            self.wake();
            self.settle(facts);
        }
        let events = keys::events(chord, modifiers, is_field);
        let is_for_controls =
            self.has_focus || self.panel.is_some() || chord == Chord::Key(KeyCode::Tab);
        let is_use = matches!(chord, Chord::Key(KeyCode::Enter | KeyCode::KpEnter))
            || chord == Chord::Typed(' ') && !is_field;
        if is_for_controls && !events.is_empty() && (self.has_focus || !is_use) {
            if !(repeated && is_use) {
                // With nothing to move from, an arrow starts at the first control.
                let starts = !self.has_focus && chord != Chord::Key(KeyCode::Tab);
                self.wants_focus |= starts;
                self.wake();
                match self.tab_for(chord, modifiers) {
                    _ if starts => self.pass(facts),
                    Some(tab) => {
                        // Down may leave a whole row of controls.
                        let is_down = chord == Chord::Key(KeyCode::Down);
                        self.events.extend(events.into_iter().filter(|_| is_down));
                        self.move_focus(tab, facts)
                    }
                    None => {
                        self.events.extend(events);
                        self.pass(facts);
                    }
                }
            }
            return;
        }
        let is_let_through =
            matches!(chord, Chord::Key(KeyCode::Escape) | Chord::Command('v' | 'q' | 'o'));
        match action::bound_to(chord).filter(|_| !is_field || is_let_through) {
            Some(action) if !repeated || action.repeats() => self.actions.push_back(action.clone()),
            // Someone who tries a key is shown where to go on.
            None if matches!(chord, Chord::Typed(_)) && !is_field => {
                self.wake();
                self.say("Tab goes to the controls, and ? lists the keys.".into());
            }
            _ => {}
        }
    }

    /// Into the field if one has the keyboard, unless it is a pattern for the library; else as a stamp.
    pub fn paste(&mut self, text: &str, facts: &Facts) {
        self.input_at = self.now();
        self.settle(facts);
        self.focus_field(facts);
        let is_pattern = || library::read_pattern("", text.into(), None).is_ok();
        if self.has_field() && !(self.panel == Some(Panel::Patterns) && is_pattern()) {
            let line: String = text
                .trim()
                .chars()
                .take(2_000)
                .map(|it| if it.is_control() { ' ' } else { it })
                .collect();
            self.events.push(Event::Paste(line));
            self.pass(facts);
        } else {
            self.actions.push_back(Action::PickUp(text.to_owned()));
        }
    }

    pub(super) fn copy(&mut self, text: String) {
        self.actions.push_back(Action::System(SystemRequest::Copy(text)));
    }
}
