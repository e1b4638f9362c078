% The one way to run someone's goal for a limited number of inferences.
:- module(reader_inference_limit, [once_within/3]).
:- set_module(base(system)).

:- meta_predicate once_within(0, +, -).

%!  once_within(:Goal, +InferenceLimit, -How) is semidet.
%   As call_with_inference_limit/3, for one answer.
%   A limit that strikes just as a findall/3 begins or ends leaves its bag of answers behind, and
%   SWI-Prolog takes that for the bag of any findall/3 round the call. So we put down a marked bag
%   first, and afterwards remove all bags down to that one. Nothing public does that.
once_within(Goal, InferenceLimit, How) :-
    statistics(inferences, Now),
    setup_call_cleanup(put_down_bag(mark(Now)),
                       once(call_with_inference_limit(Goal, InferenceLimit, How)),
                       remove_bags_down_to(mark(Now))).

put_down_bag(Mark) :- '$new_findall_bag', \+ '$add_findall_bag'(Mark).

remove_bags_down_to(Mark) :-
    '$collect_findall_bag'(Items, []),
    '$destroy_findall_bag',
    (   Items == [Mark] -> true ; remove_bags_down_to(Mark) ).
