% What the reader of Prolog files tells about a submission: its predicates, calls and searches.
:- module(pyswip_student_reading, []).
:- reexport('../../readers/prolog/answers', [answers/4]).
:- reexport('../../readers/prolog/branches', [cycle_check/3, plain_goals/2]).
:- reexport('../../readers/prolog/calls',
            [ calls/2, clause_of/3, does/3, fills/2, has_clause/2, has_rules/1, index_calls/0,
              indicator/2, is_own/1, is_recursive/1, own/1, program_module/1, property_of/2,
              reaches/2, rule_of/3, subgoal/2, uses/2 ]).
:- reexport('../../readers/prolog/directives', [keep_queries/1, shown_query/2]).
:- reexport('../../readers/prolog/inference_limit', [once_within/3]).
:- reexport('../../readers/prolog/searches', [reading/2, searches/1]).
:- reexport('../../readers/prolog/terms',
            [distinct_variants/2, holds/2, replaced/3, shares_variables/2, variables_outside/3]).
