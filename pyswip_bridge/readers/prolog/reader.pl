% All that reader.py asks about a loaded program.
:- module(reader_interface, []).
:- set_module(base(system)).

:- reexport(answers, [answers/4]).
:- reexport(calls, [defined/1, runnable/2]).
:- reexport(directives, [keep_queries/1]).
:- reexport(ends, [is_data/1]).
:- reexport(playback, [cost_played_back/5, missed_move/4, played_back/4]).
:- reexport(searches, [searches/1]).
:- reexport(trials,
    [base_steps/4, can_match/2, effects/3, goal_section_calls/1, ground_data/1,
     has_shape_of/3, labelled/6, loop_round/2, mentions/1, passes_on/2, relations/1, spread_state/3,
     unready/2, used/2]).
